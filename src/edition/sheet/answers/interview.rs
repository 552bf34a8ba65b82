//! Asking a person what a table's columns and terms mean, starting from the best guesses.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use super::{
    Answer, FILE, Holds, Kept, Known, Meaning, VERSION, beside, columns, guess, hints, term,
};
use crate::edition::sheet::{
    Basis, Cause, Heading, Line, Loaded, Problem, Problems, Role, Sheet, Source, board, cards,
    files, grid, likeness, load_sources, survey, text,
};

/// An edition's files in memory, with what has been said or guessed of each of their tables.
#[derive(Clone, Debug)]
pub(crate) struct Interview {
    paths: Vec<PathBuf>,
    sources: Vec<Source>,
    topics: Vec<Topic>,
}

/// A sheet, as it is now being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub title: String,
    pub holds: Holds,
    pub has_headings: bool,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    /// As it was typed, or else its letter.
    pub heading: String,
    /// Its first few cells.
    pub samples: Vec<String>,
    pub role: Role,
}

/// A kind of square or a coded action that is not understood by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub text: String,
    /// The name of a square, or the description of a card, that has it.
    pub example: String,
    pub choices: Vec<String>,
    /// The choice that was made or guessed.
    pub meaning: Option<usize>,
}

impl Holds {
    pub(crate) const ALL: [Self; 3] = [Self::Board, Self::Cards, Self::Other];
}

impl Interview {
    /// Begins from the answers that were kept, or else from the best guesses.
    pub fn open(paths: &[PathBuf]) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let sources = files::sources(paths, &mut problems);
        let (sheets, _) = survey::sheets(&sources, &mut problems)?;
        // Answers that no longer fit are what an interview is for.
        problems.errors.retain(|error| error.cause != Cause::Layout);
        if !problems.errors.is_empty() {
            return Err(problems.sorted());
        }
        let topic = |(source, sheet): (&Source, Sheet)| {
            Topic::new(source.answers.iter().find(|it| it.is_for(&sheet)), sheet, &[])
        };
        let shown =
            sheets.into_iter().filter(|(_, sheet)| !sheet.is_hidden && !sheet.rows.is_empty());
        let mut this = Self { paths: paths.to_vec(), topics: shown.map(topic).collect(), sources };
        // Twice, as nothing is found wrong with the cards until there is a board.
        for _ in 0..2 {
            let Err(Problems { errors, .. }) = this.outcome() else { break };
            for topic in this.topics.iter_mut().filter(|it| it.heading.basis != Basis::Answers) {
                *topic = Topic::new(None, topic.sheet.clone(), &errors);
            }
        }
        Ok(this)
    }

    pub fn tables(&self) -> Vec<Table> {
        self.topics.iter().map(Topic::table).collect()
    }

    /// Says what a table holds. Its columns are guessed afresh.
    pub fn set_holds(&mut self, table: usize, holds: Holds) {
        self.change(table, |topic| {
            topic.heading = Heading::new(topic.heading.rows.clone(), Basis::Answers);
            topic.guess(holds);
        });
    }

    pub fn set_has_headings(&mut self, table: usize, has_headings: bool) {
        self.change(table, |topic| {
            let top = likeness::top(&topic.sheet).0;
            if has_headings == topic.heading.rows.is_empty() {
                topic.heading.rows = if has_headings { top..top + 1 } else { 0..0 };
            }
        });
    }

    /// Says what a column holds. Another column may have the same role.
    pub fn set_role(&mut self, table: usize, column: usize, role: Role) {
        self.change(table, |Topic { sheet, holds, heading, .. }| {
            let Some(&(at, _)) = columns(sheet, &heading.rows).get(column) else { return };
            heading.columns.retain(|it| it.1 != at);
            let is_used = Role::choices(*holds)[1..].contains(&role);
            heading.columns.extend(is_used.then_some((role, at)));
            heading.columns.sort();
        });
    }

    pub fn terms(&self, table: usize) -> Vec<Term> {
        self.topics.get(table).map_or(Vec::new(), Topic::terms)
    }

    pub fn set_meaning(&mut self, table: usize, term: usize, choice: usize) {
        self.change(table, |topic| {
            let key = topic.terms().get(term).map(|term| text::key(&term.text));
            // The first that is found counts.
            topic.heading.meanings.splice(..0, key.zip(Meaning::choices(topic.holds).get(choice)));
        });
    }

    fn change(&mut self, table: usize, change: impl FnOnce(&mut Topic)) {
        if let Some(topic) = self.topics.get_mut(table) {
            topic.heading.basis = Basis::Answers;
            change(topic);
        }
    }

    fn answered(&self) -> Vec<Source> {
        let answers = |source: &Source| {
            let own = self.topics.iter().filter(|topic| topic.sheet.place.file == source.name);
            own.filter_map(Topic::answer).collect()
        };
        self.sources.iter().map(|it| Source { answers: answers(it), ..it.clone() }).collect()
    }

    /// What [`load`](crate::edition::sheet::load) would give, once these answers were kept.
    pub fn outcome(&self) -> Result<Loaded, Problems> {
        load_sources(&self.paths, &self.answered(), Problems::default())
    }

    /// Writes the answers beside the spreadsheets, with those that are there for other files.
    /// Any other file of that name is left alone, and is an error.
    pub fn keep(&self) -> io::Result<PathBuf> {
        let sources = self.answered();
        let files: BTreeSet<_> = sources.iter().map(|it| it.name.with_file_name(FILE)).collect();
        for file in &files {
            let mut tables = beside(file).map_err(io::Error::other)?;
            for source in sources.iter().filter(|it| it.name.with_file_name(FILE) == *file) {
                tables.retain(|answer| !answer.is_for_file(&source.name));
                tables.extend(source.answers.iter().cloned());
            }
            let json = serde_json::to_string_pretty(&Kept { version: VERSION, tables })?;
            crate::table::atomic::write(file, (json + "\n").as_bytes())?;
        }
        files.into_iter().next().ok_or_else(|| io::Error::other("there is no file to answer for"))
    }
}

/// One sheet. Unless its heading's basis is answers, the reader is left to itself with it.
#[derive(Clone, Debug)]
struct Topic {
    sheet: Sheet,
    holds: Holds,
    heading: Heading,
}

impl Topic {
    fn new(kept: Option<&Answer>, sheet: Sheet, errors: &[Problem]) -> Self {
        let is_unplaced = |it: &&Problem| matches!(it.cause, Cause::Layout | Cause::Deck);
        let is_refused =
            errors.iter().filter(is_unplaced).any(|it| it.place.file == sheet.place.file);
        let kept = kept.map(|answer| (answer, answer.heading(&sheet)));
        if let Some((answer, Ok(heading))) = kept {
            return Self { sheet, holds: answer.holds, heading };
        }
        let (top, has_headings) = likeness::top(&sheet);
        let unknown = Heading::new(if has_headings { top..top + 1 } else { 0..0 }, Basis::Order);
        let (holds, heading) = match survey::recognised(&sheet) {
            Some(known) => known,
            None if is_refused => (likeness::holds(&sheet), unknown),
            None => (Holds::Other, unknown),
        };
        let mut topic = Self { sheet, holds, heading };
        let has_unknown_terms = !errors.is_empty() && !topic.terms().is_empty();
        if (is_refused && holds != Holds::Other) || has_unknown_terms || kept.is_some() {
            // Terms mean what they did, though the columns have changed.
            topic.heading.meanings = kept.as_ref().map_or(Vec::new(), |it| it.0.meanings());
            topic.guess(kept.map_or(holds, |it| it.0.holds));
        }
        topic
    }

    /// Adds to the heading the columns that it lacks.
    fn guess(&mut self, holds: Holds) {
        // Cards with no headings were read by their order, and that has failed.
        if self.heading.basis == Basis::Order && holds == Holds::Cards {
            self.heading.columns.clear();
        }
        (self.holds, self.heading.basis) = (holds, Basis::Answers);
        let body = &self.sheet.rows[self.heading.rows.end..];
        match holds {
            Holds::Board => guess::board(body, &mut self.heading),
            Holds::Cards => guess::cards(body, &mut self.heading),
            Holds::Other => {}
        }
        self.heading.columns.retain(|(role, _)| Role::choices(holds).contains(role));
        self.heading.columns.sort();
    }

    /// Each term, with the meaning that was given for it or else the likeliest.
    fn terms(&self) -> Vec<Term> {
        let rows = self.sheet.rows[self.heading.rows.end..].iter().take(1_000);
        let lines: Vec<Line<'_>> = match self.holds {
            Holds::Board => board::squares(&self.sheet, &self.heading),
            Holds::Cards => rows.map(|row| Line { row, heading: &self.heading }).collect(),
            Holds::Other => Vec::new(),
        };
        let is_board = self.holds == Holds::Board;
        let unknown = if is_board { board::unknown_term } else { cards::unknown_term };
        let cells: Vec<_> = lines.iter().take(1_000).map(|&line| unknown(line)).collect();
        let keys: Vec<_> = cells.iter().map(|cell| cell.map(|it| text::key(&term(it)))).collect();
        let (choices, mut terms) = (Meaning::choices(self.holds), Vec::new());
        let label = |it: &Meaning| it.wording.replace(['#', '@'], "…").replace('£', "");
        let labels: Vec<_> = choices.iter().map(label).collect();
        for (first, cell) in cells.iter().enumerate() {
            let those: Vec<_> =
                (0..keys.len()).filter(|&index| keys[index] == keys[first]).collect();
            let (Some(cell), true) = (cell, those[0] == first) else { continue };
            let (line, text) = (lines[first], term(cell));
            let example = line.cell(Role::Name).or(line.cell(Role::Description)).unwrap_or(cell);
            let guessed = match hints::of_words(&text, self.holds) {
                _ if self.heading.basis != Basis::Answers => choices.last().map(|it| it.id),
                hint if is_board => hint.or(Some(hints::of_squares(&lines, &those))),
                hint @ Some("fine" | "collect-each" | "pay-each") => hint,
                _ if those.iter().all(|&it| cards::is_described(lines[it])) => Some("text"),
                hint => hint,
            };
            let id = line.meaning(cell).map(|meaning| meaning.id).or(guessed);
            let meaning = choices.iter().position(|choice| Some(choice.id) == id);
            let example = example.text.clone();
            terms.push(Term { text, example, choices: labels.clone(), meaning });
        }
        terms
    }

    fn table(&self) -> Table {
        let Self { sheet, heading, .. } = self;
        let body = grid::columns(sheet.rows[heading.rows.end..].iter().take(100));
        let has_headings = !heading.rows.is_empty();
        let column = |(at, Known { column, seen, .. })| {
            let (role, cells) = (heading.role(at).unwrap_or(Role::NotUsed), body.get(&at));
            let samples = cells.into_iter().flatten().take(4).map(|it| it.text.clone()).collect();
            let heading = if has_headings && !seen.is_empty() { seen.join(" ") } else { column };
            Column { heading, samples, role }
        };
        let mut place = sheet.place.clone();
        place.file = place.file.file_name().unwrap_or_default().into();
        let columns = columns(sheet, &heading.rows).into_iter().map(column).collect();
        Table { title: place.to_string(), holds: self.holds, has_headings, columns }
    }

    fn answer(&self) -> Option<Answer> {
        let Self { sheet, holds, heading } = self;
        let known =
            |(at, known)| Known { role: heading.role(at).unwrap_or(Role::NotUsed), ..known };
        let meaning =
            |term: Term| Some((term.text, Meaning::choices(*holds)[term.meaning?].id.to_owned()));
        (heading.basis == Basis::Answers).then(|| Answer {
            file: sheet.place.file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            sheet: sheet.place.sheet.clone(),
            part: sheet.part,
            holds: *holds,
            has_headings: !heading.rows.is_empty(),
            columns: columns(sheet, &heading.rows).into_iter().map(known).collect(),
            meanings: self.terms().into_iter().filter_map(meaning).collect(),
        })
    }
}
