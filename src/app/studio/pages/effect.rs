//! One card: its text, and an effect from the list.

use super::cards::write_card;
use super::{Page, change, press, sum, typed};
use crate::app::form::{self, Control, words};
use crate::edition::edit::{effect_name, effects_like, typed_text};
use crate::edition::remark::{MAX_SENTENCE, Site};
use crate::edition::{CardId, DeckId, Effect, Money, SpecialRent, SquareId};

pub(super) const TEXT: &str = "The card's text";

/// The same kind of move, to another square.
pub(in crate::app::studio) fn aimed(effect: Effect, square: SquareId) -> Effect {
    if let Effect::BackTo(_) = effect { Effect::BackTo(square) } else { Effect::Advance(square) }
}

impl Page<'_> {
    pub(super) fn card(&mut self, id: CardId) {
        let (draft, card) = (self.desk.draft(), self.desk.draft().card(id));
        let text = typed(TEXT, &card.text, move |now, text| {
            now.draft.card_mut(id).text = typed_text(text, "the text", MAX_SENTENCE)?;
            Ok(())
        });
        self.form.row("It says", [text]);
        let choice = |effect| {
            let set = change(effect_name(effect), move |now| now.set_effect(id, effect));
            set.of("Effect").checked(effect == card.effect)
        };
        self.form.grid("Effect", 4, effects_like(card.effect).map(choice));
        self.particulars(id, card.effect);
        self.form.row("It does", [words(card.effect.words(draft)).main()]);
        self.remarks_on(|site| site == Site::Card(id));
        let close = move |is_removed: bool| {
            move |app: &_, desk: &mut super::Desk| {
                if is_removed {
                    desk.history.apply(|now| {
                        drop(now.draft.decks[id.deck().index()].cards.remove(id.index()))
                    });
                }
                desk.card = None;
                form::turn(app);
                Ok(())
            }
        };
        let (remove, done) = (press("Remove it", close(true)), press("Done", close(false)));
        self.form.row("", [remove, press("Write another", write_card), done.main()]);
    }

    /// The sums, the square, the steps or the deck that this kind of effect needs.
    fn particulars(&mut self, id: CardId, effect: Effect) {
        use Effect::*;
        let draft = self.desk.draft();
        let amount =
            |value, make: fn(Money) -> Effect| ("Sum", vec![sum_for(id, "Sum", value, make)]);
        let steps = |value, make: fn(u8) -> Effect| {
            ("Steps", vec![number(id, "Steps", value, u8::MAX, make)])
        };
        let (title, mut controls) = match effect {
            Collect(value) => amount(value, Collect),
            Pay(value) => amount(value, Pay),
            Fine(value) => amount(value, Fine),
            CollectEach(value) => amount(value, CollectEach),
            PayEach(value) => amount(value, PayEach),
            FineOrDraw(value, own) => {
                let choice = |(deck, it): (DeckId, &crate::edition::Deck)| {
                    let set =
                        change(&it.name, move |now| now.set_effect(id, FineOrDraw(value, deck)));
                    set.of(&format!("Deck {}", deck.index() + 1)).checked(deck == own).share(1.6)
                };
                let fine = sum_for(id, "Sum", value, move |sum| FineOrDraw(sum, own));
                let decks = (0..).map(DeckId::new).zip(&draft.decks).map(choice);
                ("Sum, or deck", [fine].into_iter().chain(decks).collect())
            }
            Repairs { house, hotel } => {
                let houses =
                    sum_for(id, "Each house", house, move |house| Repairs { house, hotel });
                let hotels =
                    sum_for(id, "Each hotel", hotel, move |hotel| Repairs { house, hotel });
                ("Each house", vec![houses, words("  Each hotel").main(), hotels])
            }
            Advance(square) | BackTo(square) => {
                let aim = move |position: u8| {
                    aimed(effect, SquareId::from_index(usize::from(position) - 1))
                };
                let position =
                    number(id, "Position", square.position() as u8, draft.squares.len() as u8, aim);
                ("Position", vec![position, words("  Or click a square.").share(3.0)])
            }
            Forward(value) => steps(value, Forward),
            Back(value) => steps(value, Back),
            NextStationAt(rent) => ("Its rent", special_rent(id, rent, NextStationAt)),
            NextUtilityAt(rent) => ("Its rent", special_rent(id, rent, NextUtilityAt)),
            NextStation | NextUtility | Jail | Keep | Miss | Again | Nothing => return,
        };
        if controls.len() == 1 {
            controls.push(words("").share(3.0));
        }
        self.form.row(title, controls);
    }
}

fn sum_for(
    id: CardId,
    label: &str,
    value: Money,
    make: impl Fn(Money) -> Effect + 'static,
) -> Control {
    sum(label, value, move |now, sum| now.set_effect(id, make(sum)))
}

fn number(
    id: CardId,
    label: &str,
    value: u8,
    most: u8,
    make: impl Fn(u8) -> Effect + 'static,
) -> Control {
    typed(label, &value.to_string(), move |now, text| {
        let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
        now.set_effect(id, make(number.ok_or(format!("give a number from 1 to {most}"))?));
        Ok(())
    })
}

fn special_rent(id: CardId, own: SpecialRent, make: fn(SpecialRent) -> Effect) -> Vec<Control> {
    let choice =
        |text, rent| change(text, move |now| now.set_effect(id, make(rent))).checked(rent == own);
    let (times, rest) = match own {
        SpecialRent::Double => (10, words("")),
        SpecialRent::Dice(times) => {
            (times, number(id, "Times", times, u8::MAX, move |it| make(SpecialRent::Dice(it))))
        }
    };
    vec![
        choice("Twice the usual", SpecialRent::Double),
        choice("Times the dice", SpecialRent::Dice(times)),
        rest,
    ]
}
