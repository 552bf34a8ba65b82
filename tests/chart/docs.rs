//! The diagrams in the docs are the program's. `UPDATE_DIAGRAMS=1 cargo test --test chart` redraws them.

use std::fs;
use std::path::{Path, PathBuf};

use super::chart;

const PICTURES: [(&str, &str); 3] = [
    ("docs/diagrams/tycoon.svg", "--format svg"),
    ("docs/diagrams/bunco.svg", "--game bunco --format svg"),
    ("docs/diagrams/network.svg", "--game network --format svg"),
];

fn assert_fresh(path: &Path, fresh: &str) {
    if std::env::var_os("UPDATE_DIAGRAMS").is_some() {
        fs::write(path, fresh).unwrap();
    }
    assert!(
        read(path) == fresh,
        "{} is stale: run `UPDATE_DIAGRAMS=1 cargo test --test chart`",
        path.display()
    );
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_pictures_are_fresh() {
    for (path, arguments) in PICTURES {
        assert_fresh(Path::new(path), &chart(arguments));
    }
}

/// A Mermaid block that follows `<!-- tycoon chart ARGUMENTS -->` holds that command's output.
#[test]
fn the_mermaid_blocks_are_fresh() {
    const MARK: &str = "<!-- tycoon chart ";
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([PathBuf::from("README.md")]);
    let mut blocks = 0;
    for path in pages.filter(|path| path.is_file() && path.extension() == Some("md".as_ref())) {
        let page = read(&path);
        let mut pieces = page.split(MARK);
        let mut fresh = pieces.next().unwrap().to_owned();
        for piece in pieces {
            blocks += 1;
            let (arguments, rest) = piece.split_once(" -->\n```mermaid\n").unwrap();
            let (_, rest) = rest.split_once("```").unwrap();
            fresh += &format!("{MARK}{arguments} -->\n```mermaid\n{}```{rest}", chart(arguments));
        }
        assert_fresh(&path, &fresh);
    }
    assert!(blocks > 0, "no page has the mark");
}
