//! Dividing the rows of the tables into decks, and telling cards from remarks.

use super::table::{Table, alone, lone, sides};
use super::title::{Usual, is_title_of, own_words};
use super::wording::seems_card;
use crate::edition::sheet::{Basis, Cause, Cell, Line, Place, Problems, Role, text};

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
    pub title: Title,
    pub place: Place,
    pub cards: Vec<Line<'a>>,
    /// Whether it has no headings.
    pub is_bare: bool,
}

impl Pile<'_> {
    pub fn deck(&self) -> Option<usize> {
        if let Title::Deck(deck) = self.title { Some(deck) } else { None }
    }
}

/// The deck that this is the title of, among those with these keys.
fn titled(title: &str, decks: &[String]) -> Option<Title> {
    let (key, usual) = (text::key(title), Usual::abbreviated(title));
    let find = |test: &dyn Fn(&str) -> bool| decks.iter().position(|deck| test(deck));
    let deck = find(&|deck| deck == key).or_else(|| find(&|deck| is_title_of(&key, deck)));
    deck.or_else(|| find(&|deck| usual.is_some() && Usual::called(deck) == usual)).map(Title::Deck)
}

fn usual(title: &str) -> Option<Title> {
    Usual::called(title).map(|deck| Title::Other(deck.to_string()))
}

/// A table's title: from the cells above it or, if it is alone on its sheet, the sheet's name or
/// the file's.
fn title(table: &Table, is_alone: bool, decks: &[String]) -> (Title, Place) {
    let cells = table.titles.iter().filter(|cell| !cell.key.is_empty());
    let mut titles: Vec<_> = cells.map(|cell| (cell.text.clone(), cell.place())).collect();
    titles.extend(table.place.names().filter(|_| is_alone).map(|it| (it, table.place.whole())));
    let find = |test: &dyn Fn(&str) -> Option<Title>, skipped: usize| {
        let mut titles = titles[..titles.len() - skipped].iter();
        titles.find_map(|(title, place)| Some((test(title)?, place.clone())))
    };
    // The one deck that it mentions, as "Pot Luck (revised)" does.
    let mentioned = |title: &str| {
        let words = text::words(&text::spaced(title));
        let mut decks = (0..decks.len()).filter(|&deck| text::mentions(&words, &decks[deck]));
        decks.next().filter(|_| decks.next().is_none()).map(Title::Deck)
    };
    let other = |title: &str| {
        Some(text::typed(own_words(&text::words(title))))
            .filter(|it| !it.is_empty())
            .map(Title::Other)
    };
    let known = find(&|title| titled(title, decks), 0).or_else(|| find(&mentioned, 0));
    // A file may be called anything, so its name makes no deck of its own.
    let found = known.or_else(|| find(&usual, 0)).or_else(|| find(&other, is_alone.into()));
    found.unwrap_or((Title::None, table.place.clone()))
}

/// The piles of one table. `decks` has the keys of the board's.
pub(super) fn of<'a>(
    table: &'a Table,
    is_alone: bool,
    decks: &[String],
    problems: &mut Problems,
) -> Vec<Pile<'a>> {
    let (title, place) = title(table, is_alone, decks);
    let (lines, is_bare) = (Vec::from_iter(table.lines()), table.heading.basis == Basis::Order);
    table.titles.iter().filter(|cell| cell.place() == place).for_each(Cell::mark);
    // A "type" may be anything, even "OK". A deck that only some later card names is one that it draws from.
    let label = table.labels.iter().find(|it| table.heading.role(it.at.column) == Some(Role::Deck));
    let names = || lines.iter().filter_map(|line| line.cell(Role::Deck));
    let first = lines.iter().find(|line| line.cell(Role::Description).is_some());
    let is_named = matches!(&title, Title::Deck(_))
        || matches!(&title, Title::Other(it) if usual(it).is_some());
    let has_decks = (!is_named || first.is_some_and(|line| line.cell(Role::Deck).is_some()))
        && (label.is_none_or(Cell::is_used)
            || names().take(100).any(|it| !it.is("ok") && titled(&it.text, decks).is_some()));
    names().chain(label).filter(|_| has_decks).for_each(Cell::mark);
    let has_actions = lines.iter().any(|line| line.cell(Role::Action).is_some());
    let called = |it: &Cell| titled(&it.text, decks).unwrap_or(Title::Other(it.text.clone()));
    let mut piles = vec![Pile { title, place, cards: Vec::new(), is_bare }];
    // The row under a heading is among the cards, just as one under a card is.
    let (mut in_notes, mut was_card) = (false, !is_bare);
    for (index, &line) in lines.iter().enumerate() {
        let after_gap = index > 0 && !line.row.follows(lines[index - 1].row);
        let last = &piles[piles.len() - 1].title;
        let own = alone(line)
            .and_then(|it| Some((titled(&it.text, decks).or_else(|| usual(&it.text))?, it)));
        let is_title = own.as_ref().inspect(|(_, cell)| cell.mark()).is_some();
        let start = own.or_else(|| {
            match line.cell(Role::Deck).filter(|_| has_decks && !sides(line).is_empty()) {
                Some(cell) => Some((called(cell), cell)),
                None if after_gap && *last == Title::None && table.labels.is_empty() => {
                    line.cell(Role::Description).map(|cell| (Title::None, cell))
                }
                None => None,
            }
        });
        if let Some((title, cell)) = start.filter(|it| it.0 == Title::None || it.0 != *last) {
            piles.push(Pile { title, place: cell.place(), cards: Vec::new(), is_bare });
            in_notes = false;
        }
        let Some(pile) = piles.last_mut().filter(|_| !is_title) else { continue };
        was_card = match lone(line) {
            Some(only) => {
                in_notes |= only.is("note notes remarks comments");
                let next = lines.get(index + 1).filter(|next| next.row.follows(line.row));
                let is_followed = next.is_some_and(|next| next.cell(Role::Description).is_some());
                let neighbours = usize::from(was_card && !after_gap) + usize::from(is_followed);
                !in_notes && is_card(only, neighbours, has_actions, problems)
            }
            None => !sides(line).is_empty(),
        };
        pile.cards.extend(was_card.then_some(line));
    }
    piles
}

/// Whether a row with only a description or only an action is a card, and not a remark.
/// `neighbours` counts the cards that are right above and below it.
fn is_card(cell: &Cell, neighbours: usize, has_actions: bool, problems: &mut Problems) -> bool {
    let is_aside =
        cell.words().first().map_or(cell.sentence().is_ok(), |it| it.is("note notes nb todo ps"));
    if is_aside || cell.text.starts_with("```") {
        return false;
    }
    let (is_card, is_quoted) = (seems_card(&cell.text), text::unquoted(&cell.text) != cell.text);
    if is_card && neighbours == 0 && has_actions && !is_quoted {
        let advice = "it was taken for a card, not a remark";
        problems.push(cell.problem(Cause::Assumed, "has no action", advice));
    }
    // Among the cards it is one of them, and is refused if it cannot be understood.
    is_card || is_quoted || neighbours == 2
}
