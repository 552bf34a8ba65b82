//! The screen where a person says what a spreadsheet's columns and codes mean.

use std::cell::RefCell;

use super::origin::Origin;
use super::preview;
use crate::app::App;
use crate::app::form::{self, Control, Form, Taken, button, words};
use crate::app::ui::Screen;
use crate::edition::sheet::{Holds, Interview, Problem, Role};
use crate::text::counted;

/// How many problems are spelled out.
const LISTED: usize = 3;
const ACROSS: usize = 4;

#[derive(Default)]
pub(super) struct Columns(RefCell<Option<Sitting>>);

struct Sitting {
    origin: Origin,
    interview: Interview,
    table: usize,
    /// The question whose choices are showing.
    open: Option<Question>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Column(usize),
    Term(usize),
}

pub(super) fn open(app: &App) {
    let origin = app.editions.shelf.borrow().shown.clone();
    let read = move || (Interview::open(origin.paths()), origin);
    let begin = |app: &App, (interview, origin): (Result<Interview, _>, _)| match interview {
        Ok(_) if app.screen() != Screen::Editions => {}
        Ok(interview) => {
            app.editions.columns.0.replace(Some(Sitting {
                origin,
                interview,
                table: 0,
                open: None,
            }));
            app.go(Screen::Columns);
            form::turn(app);
            refresh(app);
        }
        Err::<_, crate::edition::sheet::Problems>(problems) => app.notify(problems),
    };
    app.send(|app| &app.editions.copying, read, begin);
}

fn refresh(app: &App) {
    let mut form = Form::default();
    if let Some(sitting) = &*app.editions.columns.0.borrow() {
        sitting.outcome(&mut form);
        sitting.questions(&mut form);
    }
    form.show(app, refresh);
}

fn press(text: &str, work: impl Fn(&mut Sitting) + 'static) -> Control {
    button(text, move |app| {
        app.editions.columns.0.borrow_mut().iter_mut().for_each(&work);
        Ok(())
    })
}

fn keep(app: &App) -> Taken {
    let kept =
        app.editions.columns.0.borrow().as_ref().map(|it| (it.interview.keep(), it.origin.clone()));
    let Some((file, origin)) = kept else { return Ok(()) };
    let file = file
        .map_err(|error| format!("the answers cannot be kept beside the spreadsheets: {error}"))?;
    app.back();
    super::take_up(app, &origin);
    app.notify(format_args!(
        "The answers are in {}, so the terminal uses them too.",
        file.display()
    ));
    Ok(())
}

impl Sitting {
    fn outcome(&self, form: &mut Form) {
        let outcome = self.interview.outcome();
        let verdict = match &outcome {
            Ok(loaded) => {
                let warnings = counted(loaded.warnings.len(), "warning");
                format!(
                    "It loads, as {}, with {warnings}. Check our guesses below.",
                    preview::size(&loaded.edition)
                )
            }
            Err(problems) => {
                format!("{} left.", counted(problems.errors.len() + problems.unlisted, "problem"))
            }
        };
        let keep = button("Keep these answers", keep);
        form.row(
            "",
            [words(verdict).main().share(3.0), if outcome.is_ok() { keep.main() } else { keep }],
        );
        for Problem { place, found, .. } in
            outcome.err().iter().flat_map(|it| &it.errors).take(LISTED)
        {
            form.remark(format!("in {}, {found}", preview::place(place)), true);
        }
    }

    fn questions(&self, form: &mut Form) {
        let (tables, at) = (self.interview.tables(), self.table);
        let choices = tables.iter().enumerate().map(|(index, table)| {
            let choose = press(&table.title, move |it| (it.table, it.open) = (index, None));
            choose.of(&format!("Table {}", index + 1)).checked(index == at)
        });
        form.grid("Table", ACROSS, choices);
        let Some(table) = tables.get(at) else { return };
        let holds = Holds::ALL.iter().map(|&holds| {
            let choose = press(&holds.to_string(), move |it| it.interview.set_holds(at, holds));
            choose.of("It holds").checked(holds == table.holds)
        });
        let has_headings = table.has_headings;
        let headings =
            press("It has headings", move |it| it.interview.set_has_headings(at, !has_headings));
        form.row("It holds", holds.chain([headings.checked(has_headings)]));
        let roles = Role::choices(table.holds);
        form.row(
            "Column",
            [words("Its first cells").main().share(3.0), words("What it is").main()],
        );
        for (index, column) in table.columns.iter().enumerate() {
            let choices: Vec<_> = roles.iter().map(Role::to_string).collect();
            let own = roles.iter().position(|&role| role == column.role);
            let asking = Asking {
                title: &column.heading,
                sample: &column.samples.join("  ·  "),
                choices: &choices,
                own,
            };
            self.ask(form, Question::Column(index), asking, move |it, role| {
                it.set_role(at, index, roles[role])
            });
        }
        let terms = self.interview.terms(at);
        if !terms.is_empty() {
            form.row(
                "Word or code",
                [words("As in").main().share(3.0), words("What it means").main()],
            );
        }
        for (index, term) in terms.iter().enumerate() {
            let asking = Asking {
                title: &term.text,
                sample: &term.example,
                choices: &term.choices,
                own: term.meaning,
            };
            self.ask(form, Question::Term(index), asking, move |it, choice| {
                it.set_meaning(at, index, choice)
            });
        }
    }

    /// A row with the present answer, which opens the choices under it.
    fn ask(
        &self,
        form: &mut Form,
        question: Question,
        Asking { title, sample, choices, own }: Asking<'_>,
        answer: impl Fn(&mut Interview, usize) + Copy + 'static,
    ) {
        let subject = match question {
            Question::Column(index) => format!("Column {}, {title}", index + 1),
            Question::Term(index) => format!("Word {}, {title}", index + 1),
        };
        let is_open = self.open == Some(question);
        let text = own.map_or("Choose…", |own| &choices[own]);
        let toggle = press(text, move |it| it.open = (!is_open).then_some(question))
            .of(&subject)
            .checked(is_open);
        form.row(
            title,
            [words(sample).share(3.0), if own.is_some() { toggle } else { toggle.main() }],
        );
        let choice = |(index, text): (usize, &String)| {
            let row = format!("{subject}: {text}");
            let choose = button(text, move |app| {
                if let Some(sitting) = &mut *app.editions.columns.0.borrow_mut() {
                    answer(&mut sitting.interview, index);
                    sitting.open = None;
                }
                form::focus(app, &row);
                Ok(())
            });
            choose.of("Answer").checked(Some(index) == own)
        };
        form.grid(" ", ACROSS, choices.iter().enumerate().filter(|_| is_open).map(choice));
    }
}

#[derive(Clone, Copy)]
struct Asking<'a> {
    title: &'a str,
    sample: &'a str,
    choices: &'a [String],
    own: Option<usize>,
}
