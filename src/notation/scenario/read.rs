//! From text to a scenario.

use std::path::Path;
use std::str::FromStr;

use super::super::words::{Misspelling, Words};
use super::{Fault, Line, Scenario, ScenarioError, Spelled, Statement};
use crate::Rule;
use crate::dice::Throw;
use crate::game::{Action, Control, Setup, Token};
use crate::text::plain;

/// The largest scenario file. A game of 5,000 rounds takes about a twentieth of it.
const MAX_BYTES: usize = 16 << 20;

impl Scenario {
    /// Reads an ordinary file of up to 16 MB, in UTF-8 or as Windows editors save text.
    pub fn open(path: &Path) -> Result<Self, ScenarioError> {
        let bytes = crate::file::read(path, MAX_BYTES)
            .map_err(|error| ScenarioError::Unreadable(error.to_string()))?;
        crate::text::decoded(&bytes).0.parse()
    }
}

impl FromStr for Scenario {
    type Err = ScenarioError;

    fn from_str(text: &str) -> Result<Self, ScenarioError> {
        let mut reader = Reader { scenario: Scenario::new(Setup::new([])), has_played: false };
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let (code, comment) = line.split_once('#').unwrap_or((line, ""));
            reader
                .line(number, Words::new(code), comment.trim())
                .map_err(|Fault(cause)| ScenarioError::bad(number, cause))?;
        }
        if reader.scenario.setup.players.is_empty() {
            return Err(ScenarioError::bad(1, "there is no `players` line"));
        }
        Ok(reader.scenario)
    }
}

struct Reader {
    scenario: Scenario,
    has_played: bool,
}

impl Reader {
    fn line(&mut self, number: usize, mut words: Words<'_>, comment: &str) -> Result<(), Fault> {
        if words.is_empty() {
            return Ok(());
        }
        if !self.heading(number, &mut words)? {
            let statement = self.statement(&mut words)?;
            self.scenario.script.push(Line { number, statement, comment: prose(comment) });
        }
        Ok(words.finish(())?)
    }

    /// Reads a line that describes the scenario or its table, if this is one.
    fn heading(&mut self, number: usize, words: &mut Words<'_>) -> Result<bool, Fault> {
        let scenario = &mut self.scenario;
        if words.take_word("title") {
            scenario.title = prose(words.rest());
            return Ok(true);
        } else if words.take_word("rules") {
            scenario.rules.extend(words.list(rule)?);
            return Ok(true);
        } else if words.take_word("edition") {
            let name = words.rest().trim_matches(['"', '“', '”']);
            if name.is_empty() || scenario.edition.replace((number, name.to_owned())).is_some() {
                return Err("a scenario names one edition, by its name or its path".into());
            }
        } else if words.take_word("players") {
            self.seat(words.list(|words| words.token())?)?;
        } else if words.take_word("computers") {
            for token in words.list(|words| words.token())? {
                let seat = scenario.setup.players.iter_mut().find(|(seated, _)| *seated == token);
                seat.ok_or_else(|| not_seated(token))?.1 = Control::Computer;
            }
        } else if words.take_word("option") {
            scenario.setup.options.set(words.setting()?);
        } else {
            return Ok(false);
        }
        if self.has_played {
            Err("the table is set before the first action".into())
        } else {
            Ok(true)
        }
    }

    fn seat(&mut self, tokens: Vec<Token>) -> Result<(), Fault> {
        let players = &mut self.scenario.setup.players;
        let distinct = Token::ALL.iter().filter(|token| tokens.contains(token)).count();
        if !players.is_empty() {
            return Err("there is a `players` line already".into());
        } else if distinct < 2 || distinct < tokens.len() {
            return Err("two to six play, each with a different token (SETUP-1)".into());
        }
        players.extend(tokens.into_iter().map(|token| (token, Control::Person)));
        Ok(())
    }

    fn statement(&mut self, words: &mut Words<'_>) -> Result<Statement, Fault> {
        let statement = if words.take_word("given") {
            Statement::Given(words.fact()?)
        } else if words.take_word("expect") {
            Statement::Expect(words.fact()?)
        } else if words.take_word("refuse") {
            let (mut action, cited) = words.split_at_word("by");
            let input = action.take_if(bare_roll).map_or_else(|| action.input(), Ok)?;
            let cited = cited.map(|mut words| rule(&mut words).and_then(|it| words.finish(it)));
            Statement::Refuse(action.finish(input)?, cited.transpose()?)
        } else if begins_an_input(words.clone()) {
            Statement::Play(words.input()?)
        } else {
            let expected = "a token or a statement, such as `players`, `given` or `expect`";
            return Err(Misspelling::new(expected, words.next()).into());
        };
        let tokens = match &statement {
            Statement::Given(_) if self.has_played => {
                return Err("`given` comes before the first action".into());
            }
            Statement::Given(fact) if !fact.can_be_given() => {
                return Err(Fault(format!("`{fact}` can be expected, but not given")));
            }
            Statement::Expect(fact) if !fact.can_be_expected() => {
                return Err(Fault(format!("`{fact}` can be given, but not expected")));
            }
            Statement::Given(fact) | Statement::Expect(fact) => fact.tokens(),
            Statement::Play(input) | Statement::Refuse(input, _) => match input {
                Spelled::Act(token, _) | Spelled::HandOver(token, _) => std::slice::from_ref(token),
                Spelled::TimeUp => &[],
            },
        };
        let players = &self.scenario.setup.players;
        if let Some(&stranger) =
            tokens.iter().find(|token| players.iter().all(|(seated, _)| seated != *token))
        {
            return Err(not_seated(stranger));
        }
        self.has_played |= matches!(statement, Statement::Play(_));
        Ok(statement)
    }
}

/// A title or a comment, fit to be shown wherever it goes: a terminal, the window or a diagram.
fn prose(text: &str) -> String {
    plain(text.replace('\t', " "))
}

fn rule(words: &mut Words<'_>) -> Result<Rule, Misspelling> {
    words.read("a rule's id, such as `MOVE-1`", |id| id.parse().ok())
}

fn begins_an_input(mut words: Words<'_>) -> bool {
    words.take_word("time-up") || words.take_word("hand-over") || words.token().is_ok()
}

/// A roll that is to be refused needs no numbers: any would do.
fn bare_roll(words: &mut Words<'_>) -> Result<Spelled, Misspelling> {
    let token = words.token()?;
    let roll = words.one_of(&[("roll", Action::Roll(Throw::ALL[1]))])?;
    words.finish(Spelled::Act(token, roll))
}

pub(super) fn not_seated(token: Token) -> Fault {
    Fault(format!("the {token} is not on a `players` line above"))
}
