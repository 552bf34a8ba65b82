//! Dividing the rows of the tables into decks, and telling cards from remarks.

use super::super::grid::Cell;
use super::super::problem::{Cause, Place, Problems};
use super::super::text;
use super::table::{Entry, Table};
use super::title::{Usual, is_title_of, own_words};
use super::wording;
use crate::edition::Deck;

/// What a pile of cards is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Title {
    /// The name of the board's deck with this index.
    Deck(usize),
    /// A name that no square has.
    Other(String),
    None,
}

/// Cards that go together.
#[derive(Clone, Debug)]
pub(super) struct Pile<'a> {
    pub(super) title: Title,
    pub(super) place: Place,
    pub(super) cards: Vec<&'a Entry>,
    pub(super) has_heading: bool,
}

/// The keys of the board's decks.
pub(super) struct DeckKeys(Vec<String>);

impl DeckKeys {
    pub(super) fn new(decks: &[Deck]) -> Self {
        Self(decks.iter().map(|deck| text::key(&deck.name)).collect())
    }

    /// The deck that this is the title of.
    fn titled(&self, title: &str) -> Option<usize> {
        let (key, usual) = (text::key(title), Usual::abbreviated(title));
        let find = |test: &dyn Fn(&str) -> bool| self.0.iter().position(|deck| test(deck));
        find(&|deck| deck == key)
            .or_else(|| find(&|deck| is_title_of(&key, deck)))
            .or_else(|| find(&|deck| usual.is_some() && Usual::called(deck) == usual))
    }

    /// The one deck that this mentions, as "Pot Luck (revised)" does.
    fn mentioned(&self, title: &str) -> Option<usize> {
        let words = text::words(&text::spaced(title));
        let mut decks = (0..self.0.len()).filter(|&deck| text::mentions(&words, &self.0[deck]));
        decks.next().filter(|_| decks.next().is_none())
    }

    fn of_cell(&self, cell: &Cell) -> Option<usize> {
        self.titled(cell.name().ok()?)
    }

    /// A table's title: from the cells above it, its sheet's name or its file's.
    fn of_table(&self, table: &Table, is_alone: bool) -> (Title, Place) {
        let cells = table.titles.iter().filter_map(|cell| Some((cell.name().ok()?, cell.place())));
        let mut titles: Vec<(&str, Place)> = cells.collect();
        let sheet = Place { cell: None, ..table.place.clone() };
        let stem = sheet.file.file_stem().unwrap_or_default().to_string_lossy();
        let own = titles.len();
        if is_alone {
            titles.extend(sheet.sheet.as_deref().map(|name| (name, sheet.clone())));
            titles.push((&stem, sheet.clone()));
        }
        let find = |test: &dyn Fn(&str) -> Option<Title>, count: usize| {
            titles.iter().take(count).find_map(|(title, place)| Some((test(title)?, place.clone())))
        };
        let other = |title: &str| {
            let words = text::words(title);
            let name = text::typed(own_words(&words));
            (!name.is_empty()).then_some(Title::Other(name))
        };
        let named_sheet = own + usize::from(is_alone && sheet.sheet.is_some());
        find(&|title| self.titled(title).map(Title::Deck), usize::MAX)
            .or_else(|| find(&|title| self.mentioned(title).map(Title::Deck), usize::MAX))
            .or_else(|| {
                find(&|title| Some(Title::Other(Usual::called(title)?.name().into())), usize::MAX)
            })
            .or_else(|| find(&other, named_sheet))
            .unwrap_or((Title::None, table.place.clone()))
    }
}

/// The piles of one table. `is_alone` if it is the only table on its sheet.
pub(super) fn of<'a>(
    table: &'a Table,
    is_alone: bool,
    decks: &DeckKeys,
    problems: &mut Problems,
) -> Vec<Pile<'a>> {
    let (title, place) = decks.of_table(table, is_alone);
    let has_heading = table.has_heading;
    table.titles.iter().filter(|cell| cell.place() == place).for_each(Cell::mark);
    // A deck that only some later card names is one that it draws from.
    let first = table.entries.iter().find(|entry| entry.description.is_some());
    let is_named = match &title {
        Title::Deck(_) => true,
        Title::Other(name) => Usual::called(name).is_some(),
        Title::None => false,
    };
    let may_have_decks = !is_named || first.is_some_and(|entry| entry.deck.is_some());
    let mut piles = vec![Pile { title, place, cards: Vec::new(), has_heading }];
    let mut deck_cells = table.entries.iter().filter_map(|entry| entry.deck.as_ref()).take(100);
    let has_deck_column = may_have_decks
        && (table.has_deck_column || deck_cells.any(|it| decks.of_cell(it).is_some()));
    if has_deck_column {
        let cells = table.entries.iter().filter_map(|entry| entry.deck.as_ref());
        cells.chain(&table.deck_heading).for_each(Cell::mark);
    }
    let has_actions = table.entries.iter().any(|entry| entry.action.is_some());
    // The row under a heading is among the cards, just as one under a card is.
    let (mut in_notes, mut was_card) = (false, table.has_heading);
    for (index, entry) in table.entries.iter().enumerate() {
        let alone = entry.alone.as_ref().and_then(|cell| {
            let usual = || Some(Title::Other(Usual::called(&cell.text)?.name().into()));
            Some((decks.of_cell(cell).map(Title::Deck).or_else(usual)?, cell))
        });
        alone.iter().for_each(|(_, cell)| cell.mark());
        let is_untitled = piles.last().is_some_and(|pile| pile.title == Title::None);
        let start = match (alone.clone(), entry.deck.as_ref().filter(|_| has_deck_column)) {
            (Some((title, cell)), _) => Some((title, cell.place())),
            (None, Some(cell)) if entry.description.is_some() || entry.action.is_some() => {
                let other = || Title::Other(cell.text.clone());
                Some((decks.of_cell(cell).map_or_else(other, Title::Deck), cell.place()))
            }
            _ if entry.after_gap && is_untitled && !table.has_heading => {
                entry.description.as_ref().map(|cell| (Title::None, cell.place()))
            }
            _ => None,
        };
        if let Some((title, place)) = start
            && (title == Title::None || piles.last().is_none_or(|pile| pile.title != title))
        {
            piles.push(Pile { title, place, cards: Vec::new(), has_heading });
            in_notes = false;
        }
        let Some(pile) = piles.last_mut().filter(|_| alone.is_none()) else { continue };
        was_card = match (&entry.description, &entry.action) {
            (Some(_), Some(_)) => true,
            (Some(_), None) if entry.figure.is_some() => true,
            (Some(only), None) | (None, Some(only)) => {
                in_notes |= only.is_any(&["note", "notes", "remarks", "comments"]);
                let next = table.entries.get(index + 1);
                let is_followed = next.is_some_and(|it| !it.after_gap && it.description.is_some());
                let is_apart = entry.after_gap || !was_card;
                let lone = Lone { cell: only, is_apart, is_followed, has_actions };
                !in_notes && lone.is_card(problems)
            }
            (None, None) => false,
        };
        if was_card {
            pile.cards.push(entry);
        }
    }
    piles
}

/// A row with only a description or only an action, which may be a card or a remark.
struct Lone<'a> {
    cell: &'a Cell,
    /// Whether the row above is no card.
    is_apart: bool,
    /// Whether there is a description in the row below.
    is_followed: bool,
    /// Whether other rows of the table have actions.
    has_actions: bool,
}

impl Lone<'_> {
    fn is_card(&self, problems: &mut Problems) -> bool {
        let Self { cell, is_apart, is_followed, has_actions } = *self;
        let words = text::words(cell.sentence().unwrap_or("unreadable"));
        if words.first().is_none_or(|word| word.is("note notes nb todo ps"))
            || cell.text.starts_with("```")
        {
            return false;
        }
        let is_quoted = text::unquoted(&cell.text) != cell.text;
        let found = format!("{} has no action", cell.quoted());
        match wording::seems_card(&cell.text) {
            true if is_apart && !is_followed && has_actions && !is_quoted => {
                problems.add(
                    Cause::Assumed,
                    &cell.place(),
                    found,
                    "it was taken for a card, not a remark",
                );
                true
            }
            // Among the cards it is one of them, and is refused if it cannot be understood.
            is_card => is_card || is_quoted || (!is_apart && is_followed),
        }
    }
}
