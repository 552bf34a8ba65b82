//! The notes: station and utility rents, starting cash, the jail fee, the salary and the currency.

use std::collections::{BTreeMap, BTreeSet};

use super::kind::Family;
use crate::edition::sheet::text::{self, Fault, Word, has};
use crate::edition::sheet::{Cause, Cell, Place, Problem, Reading, Row};
use crate::edition::{Currency, MAX_SQUARES, Money, SquareId, SquareSet};

/// What a note gives a figure for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    StartingCash,
    JailFee,
    Salary,
    /// With this many of the family owned.
    Rent(Family, usize),
    /// With the whole family owned.
    FullRent(Family),
}

/// The figures of the notes, each with the cell that gives it.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub figures: BTreeMap<Subject, (Money, Place)>,
    /// What the notes call stations and utilities, such as "airport".
    pub nouns: Vec<(String, Family)>,
    /// The cells that were understood.
    used: Vec<Cell>,
    currency: Option<Currency>,
    pinned: SquareSet,
    problems: Vec<Problem>,
    /// The table of rents that the rows are in: its family, and its columns of counts and rents.
    table: Option<(Family, u32, u32)>,
}

/// What a sentence says, or `None` if it is about a subject but its figures are unclear.
type Statement = Option<Vec<(Subject, Result<Money, Fault>)>>;

/// The sign that a row gives, as "Currency" and "€" in two cells or in one.
pub(in crate::edition::sheet) fn currency_note(row: &Row) -> Option<Result<Currency, Problem>> {
    let (label, sign, cell) = match &row.cells[..] {
        [label, sign] => (label.text.as_str(), sign.text.as_str(), sign),
        [both] => both.text.split_once(':').map(|(label, sign)| (label, sign, both))?,
        _ => return None,
    };
    let is_note = text::is_among(&text::key(label), "currency currencysign currencysymbol");
    is_note.then(|| sign.parse().map_err(|why| cell.problem(Cause::Ignored, "is no sign", why)))
}

/// The squares of a row such as "Pinned squares" and "2, 5", which the studio writes.
fn pins(row: &Row) -> Option<SquareSet> {
    let [label, list] = &row.cells[..] else { return None };
    let positions = label.is("pinnedsquares").then(|| list.text.split(','))?;
    positions.map(|it| SquareId::at(it.trim().parse().ok()?)).collect()
}

pub(super) fn tax_to_parking(cell: &Cell) -> Problem {
    cell.problem(Cause::Ignored, "is not followed", "taxes go to the bank (LAND-1)")
}

impl Notes {
    /// Gives the draft its figures, once all the notes have been read.
    pub fn apply(&mut self, Reading { draft, problems, pinned, .. }: &mut Reading<'_>) {
        self.used.iter().for_each(Cell::mark);
        problems.extend(self.problems.drain(..));
        draft.starting_cash = self.get(Subject::StartingCash).unwrap_or(draft.starting_cash);
        draft.jail_fee = self.get(Subject::JailFee).unwrap_or(draft.jail_fee);
        draft.currency = self.currency.unwrap_or_default();
        *pinned = self.pinned;
    }

    pub fn get(&self, subject: Subject) -> Option<Money> {
        self.figures.get(&subject).map(|(figure, _)| *figure)
    }

    /// How many rows had a note.
    pub fn rows(&self) -> usize {
        self.used.iter().map(|cell| cell.at.row).collect::<BTreeSet<_>>().len()
    }

    /// Reads the notes among the cells that `is_free` lets through.
    pub fn read(&mut self, rows: &[Row], is_free: impl Fn(&Cell) -> bool) {
        for row in rows.iter().filter(|row| row.cells.iter().all(&is_free)) {
            if let Some(squares) = pins(row) {
                self.pinned = self.pinned | squares;
                self.used.extend(row.cells.iter().cloned());
            }
            let Some(sign) = currency_note(row) else { continue };
            let is_other = sign.as_ref().is_ok_and(|it| self.currency.get_or_insert(*it) != it);
            let twice = row.cells[0].problem(Cause::Value, "is given twice", "keep one of them");
            self.used.extend(row.cells.iter().filter(|_| sign.is_ok()).cloned());
            self.problems.extend(sign.err().or(is_other.then_some(twice)));
        }
        let free = rows.iter().map(|row| row.cells.iter().filter(|cell| is_free(cell)).collect());
        let free: Vec<Vec<&Cell>> = free.filter(|cells: &Vec<_>| !cells.is_empty()).collect();
        let is_wide = |cells: &[&Cell]| cells.len() > 1;
        for block in
            free.chunk_by(|a, b| is_wide(a) && is_wide(b) && a[0].at.row + 1 == b[0].at.row)
        {
            // A table that is mostly about something else sets no figure, whatever a row seems to say.
            let mut trial = Self { table: self.table, ..Self::default() };
            let sample = block.iter().filter(|_| block.len() > 1).take(MAX_SQUARES);
            sample.clone().for_each(|cells| trial.read_row(cells));
            let is_foreign = block.len() > 1 && trial.rows() * 2 < sample.count();
            for cells in block {
                self.read_row(if is_foreign { setting(cells) } else { cells });
            }
        }
    }

    fn read_row(&mut self, cells: &[&Cell]) {
        self.read_table(cells);
        for (index, &label) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_number()) {
            let (words, mut is_said) = (label.words(), false);
            for sentence in words.chunk_by(|a, b| a.sentence == b.sentence) {
                let statement = self.statement(sentence);
                is_said |= self.record(statement, label);
            }
            let (to_bank, to_parking) = (has(&words, "bank"), has(&words, "parking"));
            if has(&words, "tax taxes") && to_bank != to_parking && !has(&words, "not") {
                self.used.push(label.clone());
                self.problems.extend(to_parking.then(|| tax_to_parking(label)));
            }
            if !is_said && words.len() <= 12 {
                self.read_labelled(words, cells, index);
            }
        }
    }

    /// Reads a row of a table headed as "Stations owned" and "Rent", or begins one.
    fn read_table(&mut self, cells: &[&Cell]) {
        let get = |column| cells.iter().copied().find(|cell| cell.at.column == column);
        if let Some((family, counts, rents)) = self.table
            && let Some((count, rent)) = get(counts).zip(get(rents))
            && let Ok(owned @ ..=MAX_SQUARES) = count.amount().map(|it| it.pounds() as usize)
        {
            self.used.push(count.clone());
            let figure = rent.amount().or(text::amount(rent.text.trim_matches(['x', '×'])));
            self.record(Some(vec![(Subject::Rent(family, owned), figure)]), rent);
            return;
        }
        let mut pairs =
            cells.windows(2).filter(|pair| pair[1].is("rent multiplier dicemultiplier"));
        self.table = pairs.find_map(|pair| {
            let family = pair[0].words().iter().find_map(|word| Family::called(&word.text))?;
            self.used.extend(pair.iter().copied().cloned());
            Some((family, pair[0].at.column, pair[1].at.column))
        });
    }

    /// Reads a note whose figures are in the cells next to it.
    fn read_labelled(&mut self, mut words: Vec<Word>, cells: &[&Cell], at: usize) {
        let is_list = |cell: &Cell| cell.text.starts_with('[');
        let is_value =
            |it: &&Cell| it.is_number() || is_list(it) || it.amount() == Err(Fault::Date);
        let after = cells[at + 1..].iter().copied().take(MAX_SQUARES).take_while(is_value);
        let before = Some(cells[0]).filter(|first| cells.len() == 2 && first.is_number());
        let values: Vec<_> = after.chain(before).collect();
        let Some(first) = values.first() else { return };
        let word = |sum| Word { number: Some(sum), is_money: true, ..Word::default() };
        for value in &values {
            match value.rents().ok().filter(|_| is_list(value)) {
                Some(list) => words.extend(list.into_iter().map(Ok).map(word)),
                None => words.push(word(value.amount())),
            }
        }
        let statement = self.statement(&words);
        if self.record(statement, first) {
            self.used.extend(values.into_iter().chain([cells[at]]).cloned());
        }
    }

    /// Takes a cell's figures, and says whether it was a note at all.
    fn record(&mut self, statement: Statement, cell: &Cell) -> bool {
        let is_note = statement.as_ref().is_none_or(|figures| !figures.is_empty());
        self.used.extend(is_note.then(|| cell.clone()));
        if statement.is_none() {
            let advice = "give each a sentence, as in \"If player owns 2 stations, rent is £50\"";
            self.problems.push(cell.problem(Cause::Value, "has figures that are unclear", advice));
        }
        for (subject, figure) in statement.unwrap_or_default() {
            let figure = figure.map_err(|fault| cell.faulty("the figure in", fault));
            let taken = cell.sentence().and(figure).and_then(|figure| {
                let (first, other) = self.figures.entry(subject).or_insert((figure, cell.place()));
                let other = other.seen_from(&cell.place());
                let found = format!("contradicts the {} of {other}", first.pounds());
                let clash = cell.problem(Cause::Value, found, "keep one");
                if *first == figure { Ok(()) } else { Err(clash) }
            });
            self.problems.extend(taken.err());
        }
        is_note
    }

    fn statement(&mut self, words: &[Word]) -> Statement {
        if let Some((noun, family)) = family(words) {
            let statement = rents(words, family, &noun);
            let is_new = self.nouns.len() < 8 && self.nouns.iter().all(|(known, _)| *known != noun);
            if is_new && statement.as_ref().is_some_and(|figures| !figures.is_empty()) {
                self.nouns.push((noun, family));
            }
            return statement;
        }
        let says = |one, other| has(words, one) && has(words, other);
        let fees = "fee fine pay pays cost costs leave leaving bail release out";
        let starts = "start starts starting begin begins initial opening";
        let cash = "cash money with balance funds capital amount gets get receives";
        let is_players = has(words, "player players everyone") || !has(words, "bank banks banker");
        let subject = match () {
            () if says("jail prison gaol bail", fees) => Subject::JailFee,
            () if has(words, "salary") || says("pass passes passing", "go") => Subject::Salary,
            () if says(starts, cash) && is_players => Subject::StartingCash,
            () => return Some(Vec::new()),
        };
        let is_marked = words.iter().any(|word| word.is_money);
        // Without a pound sign, a number that counts something is no sum: "out after 2 turns".
        let is_bare =
            |index: usize| words.get(index + 1).is_none_or(|next| next.is("in to each and cash"));
        let sums = (0..words.len()).filter(|&it| words[it].is_money || (!is_marked && is_bare(it)));
        match sums.filter_map(|index| words[index].number).collect::<Vec<_>>()[..] {
            [] => Some(Vec::new()),
            [sum] => Some(vec![(subject, sum)]),
            _ => None,
        }
    }
}

/// The start of a row, if it can only be a setting and its figure, as "Jail fee" and 75 are.
fn setting<'a>(cells: &'a [&'a Cell]) -> &'a [&'a Cell] {
    let words = cells[usize::from(cells[0].is_number())].words();
    let nouns =
        "cash money balance funds capital fee fine bail salary rents multipliers leave starts";
    let is_setting = has(&words, nouns) || family(&words).is_some();
    if words.len() <= 5 && is_setting { &cells[..2] } else { &[] }
}

/// The family that a sentence is about, and its word for it.
fn family(words: &[Word]) -> Option<(String, Family)> {
    let usual =
        words.iter().find_map(|word| Some((word.text.clone(), Family::called(&word.text)?)));
    usual.or_else(|| {
        // "If player owns 2 airports, rent is £50" is about stations by another name.
        let is_counted = |pair: &&[Word]| pair[0].count().is_some() || pair[0].is("both");
        let noun = &words.windows(2).find(is_counted)?[1];
        let is_other = noun.is("house houses hotel hotels street streets property properties of");
        let is_note = has(words, "rent") && has(words, "own owns owned") && !is_other;
        let family = if has(words, "dice times") { Family::Utility } else { Family::Station };
        (is_note && noun.number.is_none()).then(|| (noun.text.clone(), family))
    })
}

fn rents(words: &[Word], family: Family, noun: &str) -> Statement {
    let is_noun =
        |word: &Word| Family::called(&word.text).is_some() || is_same_noun(&word.text, noun);
    let (mut subjects, mut figures) = (Vec::new(), Vec::new());
    for (index, word) in words.iter().enumerate() {
        let mut rest = words[index + 1..].iter().take_while(|next| next.clause == word.clause);
        let next = rest.find(|next| !next.is("of the or more"));
        let counts_them = next.is_some_and(|next| is_noun(next) || next.is("owned"));
        match word.count() {
            Some(count) if counts_them && (1..=MAX_SQUARES as u64).contains(&count) => {
                subjects.push(Subject::Rent(family, count as usize));
            }
            _ if counts_them && word.is("both") => subjects.push(Subject::Rent(family, 2)),
            _ if counts_them && word.is("all") => subjects.push(Subject::FullRent(family)),
            _ if next.is_some_and(|next| next.is("dice")) => {}
            Some(count) if next.is_some_and(|next| next.is("times")) => {
                figures.push(Ok(Money::new(count)))
            }
            _ => figures.extend(text::amounts(word)),
        }
    }
    let is_about_rent = has(words, "rent rents multiplier multipliers times x dice");
    let is_marked = words.iter().any(|word| word.is_money);
    let is_price = has(words, "price prices cost costs mortgage buy") && !is_about_rent;
    if figures.is_empty() || is_price {
        return Some(Vec::new());
    }
    let is_list = is_about_rent && (is_marked || figures.len() > 1 || words.len() <= 4);
    if subjects.is_empty() && is_list {
        subjects.extend((1..=MAX_SQUARES).take(figures.len()).map(|it| Subject::Rent(family, it)));
    }
    match subjects.len() {
        0 => Some(Vec::new()),
        _ if !is_about_rent && !is_marked && words.len() > 4 => Some(Vec::new()),
        count => (count == figures.len()).then(|| subjects.into_iter().zip(figures).collect()),
    }
}

/// Whether two words are one noun, in the singular or the plural.
pub(super) fn is_same_noun(a: &str, b: &str) -> bool {
    let stem = |word| str::trim_end_matches(word, ['s', 'e', 'i', 'y']);
    stem(a) == stem(b) && !stem(a).is_empty()
}
