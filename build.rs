//! Lists the rule book's rules for `src/rule.rs`, and compiles the icon for Windows.

#[path = "src/markdown.rs"]
mod markdown;

use std::path::Path;
use std::{env, fs};

use markdown::Block;

const RULE_BOOK: &str = "docs/rules.md";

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
    let mut call = "rules! {\n".to_owned();
    for block in markdown::sections(book).into_iter().flat_map(|section| section.blocks) {
        let Block::Table(rows) = block else { continue };
        for row in rows[1..].iter().filter(|_| rows[0] == ["id", "rule", "source"]) {
            let (id, text, source) = (&row[0], &row[1], &row[2]);
            let name =
                variant(id).unwrap_or_else(|| panic!("{RULE_BOOK}: `{id}` is not like MOVE-3"));
            assert!(!text.is_empty() && !source.is_empty(), "{RULE_BOOK}: {id} has an empty cell");
            call += &format!("    {name} {id:?} {text:?} {source:?}\n");
        }
    }
    call + "}\n"
}

/// `Move3`, for `MOVE-3`.
fn variant(id: &str) -> Option<String> {
    let (topic, number) = id.split_once('-')?;
    let (initial, rest) = topic.split_at_checked(1)?;
    let is_sound = topic.bytes().all(|byte| byte.is_ascii_uppercase());
    is_sound.then_some(format!("{initial}{}{}", rest.to_lowercase(), number.parse::<u8>().ok()?))
}
