//! The notes: station and utility rents, starting cash, the jail fee and the salary.

use std::collections::{BTreeMap, BTreeSet};

use super::super::grid::{Cell, Row};
use super::super::limits::MAX_SENTENCE;
use super::super::problem::{Cause, Place, Problems};
use super::super::text::{self, Fault, Word, has};
use super::kind::Family;
use crate::edition::{MAX_SQUARES, Money};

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
    pub(super) figures: BTreeMap<Subject, (Money, Place)>,
    /// What the notes call stations and utilities, such as "airport".
    pub(super) nouns: Vec<(String, Family)>,
    /// The cells that were understood.
    pub(super) used: Vec<Cell>,
    /// The table of rents that the rows are in: its family, and its columns of counts and rents.
    table: Option<(Family, u32, u32)>,
}

/// What a sentence says, or `None` if it is about a subject but its figures are unclear.
type Statement = Option<Vec<(Subject, Result<Money, Fault>)>>;

const BANK: &str = "bank banks banker";

impl Notes {
    pub(super) fn get(&self, subject: Subject) -> Option<Money> {
        self.figures.get(&subject).map(|(figure, _)| *figure)
    }

    /// How many rows had a note.
    pub(super) fn rows(&self) -> usize {
        self.used.iter().map(|cell| cell.at.row).collect::<BTreeSet<_>>().len()
    }

    /// Reads the notes among the cells that `is_free` lets through.
    pub(super) fn read(
        &mut self,
        rows: &[Row],
        is_free: impl Fn(&Cell) -> bool,
        problems: &mut Problems,
    ) {
        let free = rows.iter().map(|row| row.cells.iter().filter(|cell| is_free(cell)).collect());
        let free: Vec<Vec<&Cell>> = free.filter(|cells: &Vec<_>| !cells.is_empty()).collect();
        for block in
            free.chunk_by(|a, b| a.len() > 1 && b.len() > 1 && a[0].at.row + 1 == b[0].at.row)
        {
            // A table that is mostly about something else sets no figure, whatever a row seems to say.
            let is_foreign = block.len() > 1 && {
                let mut trial = Self { table: self.table, ..Self::default() };
                let block = &block[..block.len().min(MAX_SQUARES)];
                block.iter().for_each(|cells| trial.read_row(cells, &mut Problems::default()));
                trial.rows() * 2 <= block.len()
            };
            for cells in block {
                self.read_row(if is_foreign { setting(cells) } else { cells }, problems);
            }
        }
    }

    fn read_row(&mut self, cells: &[&Cell], problems: &mut Problems) {
        self.read_table(cells, problems);
        for (index, label) in cells.iter().enumerate() {
            if label.text.len() > 4 * MAX_SENTENCE || label.is_number() {
                continue;
            }
            let words = text::words(&label.text);
            let mut is_said = false;
            for sentence in words.chunk_by(|a, b| a.sentence == b.sentence) {
                let statement = self.statement(sentence);
                is_said |= statement.as_ref().is_none_or(|figures| !figures.is_empty());
                self.record(statement, label, problems);
            }
            if has(&words, "tax taxes") && has(&words, "bank") && !has(&words, "not parking") {
                self.used.push((*label).clone()); // LAND-1
            } else if has(&words, "tax taxes") && has(&words, "parking") && !has(&words, "not bank")
            {
                self.used.push((*label).clone());
                let found = format!("the note {} is not followed", label.quoted());
                problems.add(
                    Cause::Ignored,
                    &label.place(),
                    found,
                    "taxes go to the bank (LAND-1)",
                );
            }
            if !is_said && words.len() <= 12 {
                self.read_labelled(words, cells, index, problems);
            }
        }
    }

    /// Reads a row of a table headed as "Stations owned" and "Rent", or begins one.
    fn read_table(&mut self, cells: &[&Cell], problems: &mut Problems) {
        let entry = self.table.and_then(|(family, counts, rents)| {
            let get = |column| cells.iter().find(|cell| cell.at.column == column);
            let count = text::amount(&get(counts)?.text).ok()?.pounds() as usize;
            Some((Subject::Rent(family, count), get(counts)?, get(rents)?))
                .filter(|_| count <= MAX_SQUARES)
        });
        if let Some((subject, count, rent)) = entry {
            self.used.push((*count).clone());
            let figure = text::amount(rent.text.trim_matches(['x', '×']));
            return self.record(Some(vec![(subject, figure)]), rent, problems);
        }
        self.table = cells.windows(2).find_map(|pair| {
            let is_rent = pair[1].is_any(&["rent", "multiplier", "dicemultiplier"]);
            let words = text::words(pair[0].name().ok().filter(|_| is_rent)?);
            let family = words.iter().find_map(|word| Family::called(&word.text))?;
            self.used.extend(pair.iter().copied().cloned());
            Some((family, pair[0].at.column, pair[1].at.column))
        });
    }

    /// Reads a note whose figures are in the cells next to it.
    fn read_labelled(
        &mut self,
        mut words: Vec<Word>,
        cells: &[&Cell],
        at: usize,
        problems: &mut Problems,
    ) {
        let is_value = |cell: &&&Cell| {
            cell.is_number()
                || cell.text.starts_with('[')
                || text::amount(&cell.text) == Err(Fault::Date)
        };
        let mut values: Vec<_> = cells[at + 1..].iter().take_while(is_value).collect();
        if values.is_empty() && cells.len() == 2 && cells[0].is_number() {
            values.push(&cells[0]);
        }
        let Some(first) = values.first() else { return };
        let Some(template) = text::words("£0").pop() else { return };
        for value in values.iter().take(MAX_SQUARES) {
            let sums = value.sums("").ok().filter(|_| value.text.starts_with('['));
            let sums =
                sums.map_or(vec![text::amount(&value.text)], |it| it.into_iter().map(Ok).collect());
            words
                .extend(sums.into_iter().map(|sum| Word { number: Some(sum), ..template.clone() }));
        }
        let statement = self.statement(&words);
        if statement.as_ref().is_none_or(|figures| !figures.is_empty()) {
            self.used.extend(values.iter().copied().chain([&cells[at]]).copied().cloned());
        }
        self.record(statement, first, problems);
    }

    fn record(&mut self, statement: Statement, cell: &Cell, problems: &mut Problems) {
        let place = cell.place();
        if statement.as_ref().is_none_or(|figures| !figures.is_empty()) {
            self.used.push(cell.clone());
        }
        let Some(figures) = statement else {
            let found = format!("the figures in the note {} are unclear", cell.quoted());
            let advice = "give each a sentence, as in \"If player owns 2 stations, rent is £50\"";
            return problems.add(Cause::Value, &place, found, advice);
        };
        for (subject, figure) in figures {
            let figure = figure.map_err(|fault| cell.faulty("the figure in", fault));
            let Some(figure) = problems.check(cell.sentence().and(figure)) else { continue };
            let (first, other) = self.figures.entry(subject).or_insert((figure, place.clone()));
            if *first != figure {
                let other = other.seen_from(&place);
                let found =
                    format!("{} contradicts the {} of {other}", cell.quoted(), first.pounds());
                problems.add(Cause::Value, &place, found, "keep one of them");
            }
        }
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
        let starts = has(words, "start starts starting begin begins initial opening");
        let subject = match () {
            () if has(words, "jail prison gaol bail")
                && has(words, "fee fine pay pays cost costs leave leaving bail release out") =>
            {
                Subject::JailFee
            }
            () if has(words, "salary")
                || (has(words, "pass passes passing") && has(words, "go")) =>
            {
                Subject::Salary
            }
            () if starts
                && has(words, "cash money with balance funds capital amount gets get receives")
                && (has(words, "player players everyone") || !has(words, BANK)) =>
            {
                Subject::StartingCash
            }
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
    let words = text::words(cells[0].name().unwrap_or_default());
    let nouns = "cash money balance funds capital fee fine bail salary rents multipliers";
    if words.len() <= 4 && has(&words, nouns) { &cells[..2] } else { &[] }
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
    if subjects.is_empty() && is_about_rent && (is_marked || figures.len() > 1 || words.len() <= 4)
    {
        subjects
            .extend((1..=figures.len().min(MAX_SQUARES)).map(|count| Subject::Rent(family, count)));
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
