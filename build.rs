//! Lists the rule book's rules for `src/rule.rs`, and compiles the icon for Windows.

#[path = "src/markdown.rs"]
mod markdown;

use std::path::Path;
use std::{env, fs};

use markdown::Block;

const RULE_BOOK: &str = "docs/rules.md";
/// A released `Rule` keeps its number. These end the runs of rules that have one, in its order.
const NUMBERED: &str = "SETUP-7 MOVE-5 LAND-3 BUY-2 AUCTION-5 RENT-7 CARD-8 BUILD-5 FUNDS-6 \
                        DEBT-4 JAIL-4 END-6 TRADE-4 BUNCO-11 CARD-10 TRADE-5 HOUSE-11";

fn main() {
    println!("cargo:rerun-if-changed={RULE_BOOK}");
    let book = fs::read_to_string(RULE_BOOK).expect("the rule book can be read");
    let folder = env::var_os("OUT_DIR").expect("cargo names a folder");
    fs::write(Path::new(&folder).join("rules.rs"), rules(&book)).expect("the list can be written");

    #[cfg(feature = "launcher")]
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new()
            .set_icon("packaging/icon.ico")
            .set("ProductName", "Property Tycoon")
            .set("FileDescription", "Property Tycoon")
            .compile()
            .expect("the icon compiles");
    }
}

/// A call of `rules!`, with the rows of every table that is headed `id | rule | source`.
fn rules(book: &str) -> String {
    let tables = markdown::sections(book).into_iter().flat_map(|section| section.blocks);
    let rows: Vec<_> = tables
        .flat_map(|block| match block {
            Block::Table(mut rows) if rows[0] == ["id", "rule", "source"] => rows.split_off(1),
            _ => Vec::new(),
        })
        .collect();
    let run_of = |id: &str| {
        let ((topic, number), mut runs) = (parts(id), NUMBERED.split(' ').map(parts));
        runs.position(|(its, last)| its == topic && number <= last).unwrap_or(usize::MAX)
    };
    let mut numbered: Vec<_> = rows.iter().map(|row| &row[0]).collect();
    numbered.sort_by_key(|id| run_of(id));

    let mut call = "rules! {\n".to_owned();
    for row in &rows {
        let (id, text, source) = (&row[0], &row[1], &row[2]);
        assert!(!text.is_empty() && !source.is_empty(), "{RULE_BOOK}: {id} has an empty cell");
        let (topic, number) = parts(id);
        let name = format!("{}{}{number}", &topic[..1], topic[1..].to_lowercase());
        let value = numbered.iter().take_while(|&&other| other != id).count();
        call += &format!("    {name} {value} {id:?} {text:?} {source:?}\n");
    }
    call + "}\n"
}

/// `MOVE` and 3, for `MOVE-3`.
fn parts(id: &str) -> (&str, u8) {
    let is_a_topic = |it: &str| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_uppercase());
    id.split_once('-')
        .and_then(|(topic, number)| Some((topic, number.parse().ok()?)))
        .filter(|(topic, _)| is_a_topic(topic))
        .unwrap_or_else(|| panic!("{RULE_BOOK}: `{id}` is not like MOVE-3"))
}
