//! The decks, and the cards of one of them.

use super::super::Desk;
use super::effect::TEXT;
use super::{Page, press, typed};
use crate::app::App;
use crate::app::form::{self, Taken, words};
use crate::edition::remark::Site;
use crate::edition::{CardId, DeckId, MAX_DECKS};

const NAME: &str = "The deck's name";

impl Page<'_> {
    pub(super) fn decks(&mut self) {
        let (draft, id) = (self.desk.draft(), self.desk.deck);
        let choice = |(deck, it): (DeckId, &crate::edition::Deck)| {
            let choose = press(&it.name, move |_, desk| {
                desk.deck = deck;
                Ok(())
            });
            choose.of(&format!("Deck {}", deck.index() + 1)).checked(deck == id)
        };
        let add = press("Add a deck", |app, desk| {
            desk.deck = desk.history.change(None, |now| now.add_deck())?;
            form::focus(app, NAME);
            Ok(())
        });
        let decks = (0..).map(DeckId::new).zip(&draft.decks).map(choice);
        self.form.row("", decks.chain((draft.decks.len() < MAX_DECKS).then_some(add)));
        let Some(deck) = draft.decks.get(id.index()) else { return };
        let name = typed(NAME, &deck.name, move |now, text| now.rename_deck(id, text)).share(2.0);
        let remove = press("Remove deck", move |_, desk| {
            desk.history.change(None, |now| now.remove_deck(id))
        });
        self.form.row("", [name, remove, press("Write a card", write_card).main()]);
        self.remarks_on(|site| site == Site::Deck(id));
        for (card, it) in (0..).map(|index| CardId::new(id, index)).zip(&deck.cards) {
            let open = press(&it.text, move |app, desk| {
                open(app, desk, card);
                Ok(())
            });
            let open = open.of(&format!("Card {}", card.index() + 1)).quiet().share(3.4);
            self.form.row("", [open, words(crate::edition::edit::effect_name(it.effect))]);
            self.remarks_on(|site| site == Site::Card(card));
        }
    }
}

pub(super) fn open(app: &App, desk: &mut Desk, card: CardId) {
    (desk.deck, desk.card) = (card.deck(), Some(card));
    form::turn(app);
    form::focus(app, TEXT);
}

pub(super) fn write_card(app: &App, desk: &mut Desk) -> Taken {
    let card = desk.history.change(None, |now| now.add_card(desk.deck))?;
    open(app, desk, card);
    Ok(())
}
