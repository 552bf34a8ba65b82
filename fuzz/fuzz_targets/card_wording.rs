//! Any wording of a card is refused at its own row, or has an effect whose notation reads back
//! the same: `cargo fuzz run -s none card_wording`. The input is `description | action`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use property_tycoon::edition::sheet::{Loaded, Problems, Source, read};

fn with_card(description: &str, action: &str) -> Result<Loaded, Problems> {
    let [description, action] = [description, action].map(|cell| cell.replace('"', "\"\""));
    let cards = format!(
        "sep=,\nDeck,Description,Action\nOpportunity Knocks,Keep this card,keep\n\
         Pot Luck,\"{description}\",\"{action}\"\n"
    );
    read(&[Source::new("cards.csv", cards)])
}

fuzz_target!(|input: &str| {
    let (description, action) = input.split_once('|').unwrap_or((input, ""));
    match with_card(description, action) {
        Ok(Loaded { edition, .. }) => {
            // A row with only one cell may have been taken for a remark.
            let Some(card) = edition.draft().decks[1].cards.first() else { return };
            let again = with_card("-", &card.effect.notation(&edition)).unwrap();
            assert_eq!(again.edition.draft().decks[1].cards[0].effect, card.effect);
            assert_eq!(again.warnings, []);
        }
        Err(problems) => {
            let mut cells = problems.errors.iter().filter_map(|error| error.place.cell);
            assert!(cells.all(|cell| cell.row == 2), "{problems}");
        }
    }
});
