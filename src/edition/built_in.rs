//! The editions that are built into the program, from the workbooks in `data/`.

use std::sync::{Arc, LazyLock};

use super::Edition;
use super::sheet::{self, Source};

static STANDARD: LazyLock<Arc<Edition>> = LazyLock::new(|| {
    read(include_bytes!("../../data/board.xlsx"), include_bytes!("../../data/cards.xlsx"))
});

static PIER: LazyLock<Arc<Edition>> = LazyLock::new(|| {
    read(include_bytes!("../../data/pier/board.xlsx"), include_bytes!("../../data/pier/cards.xlsx"))
});

fn read(board: &[u8], cards: &[u8]) -> Arc<Edition> {
    let sources = [Source::new("board.xlsx", board), Source::new("cards.xlsx", cards)];
    sheet::read_whole(&sources).unwrap_or_else(|problems| panic!("in data/: {problems}")).edition
}

impl Edition {
    /// The names of the built-in editions that are meant for play.
    pub const BUILT_IN: &[&str] = &["standard", "pier"];

    /// The standard edition: the client's board, with our own card wording.
    pub fn standard() -> Arc<Self> {
        Arc::clone(&STANDARD)
    }

    /// The built-in edition with one of the names in [`Self::BUILT_IN`], or one of the model
    /// checker's tiny ones.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        match name {
            "standard" => Some(Self::standard()),
            "pier" => Some(Arc::clone(&PIER)),
            _ => super::tiny::named(name).map(Arc::new),
        }
    }
}
