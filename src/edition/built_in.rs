//! The editions that are built into the program, from the workbooks in `data/`.

use std::sync::{Arc, LazyLock};

use super::{Edition, sheet};

static STANDARD: LazyLock<Arc<Edition>> = LazyLock::new(|| {
    let board = include_bytes!("../../data/board.xlsx");
    let cards = include_bytes!("../../data/cards.xlsx");
    Arc::new(sheet::read_own(board, cards).expect("the standard edition's workbooks are sound"))
});

impl Edition {
    /// The standard edition: the client's board, with our own card wording.
    pub fn standard() -> Arc<Self> {
        Arc::clone(&STANDARD)
    }

    /// The built-in edition with this name, such as `standard`.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        (name == "standard").then(Self::standard).or_else(|| super::tiny::named(name).map(Arc::new))
    }
}
