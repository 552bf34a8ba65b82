//! What the workbench shows: the marks in the text, the picture, and the open pane.

use statechart::{Difference, Finding};

use super::{Desk, buttons};
use crate::app::App;
use crate::app::machine::sidebar::{entry, heading, trace_line};
use crate::app::models::{int, updated};
use crate::app::picture::{Lit, Picture};
use crate::app::ui::{Entry, Lever, Mark, Pane, Screen, Tick, WorkbenchAdapter};
use crate::text::{capitalised, counted, plain};

/// The most findings, events, switches or lines of a trace that are listed.
const MOST_ROWS: usize = 300;

const WELCOME: [&str; 3] = [
    "Type or paste a statechart in Mermaid, PlantUML or SCXML. It is drawn as you type, and kept when you leave.",
    "An arrow's label is trigger [guard] / effect, and each part may be left out. Under Run, you send the events and switch the guards.",
    "If it is a diagram of one of our games, have it checked. The triggers are then the actions' first words, such as roll and buy. Guards are taken on trust, unless no guard could make their arrow right.",
];

impl Desk {
    /// What the last check found, once the picture is of the text that it checked.
    fn difference(&self) -> Option<&Difference> {
        self.check
            .verdict()?
            .difference
            .as_ref()
            .filter(|_| self.drawn.as_deref() == Some(self.text()))
    }

    /// Those of an older text are left out while this one cannot be read.
    fn current_findings(&self) -> &[Finding] {
        if self.mistake.is_some() {
            &[]
        } else {
            &self.findings[..self.findings.len().min(MOST_ROWS)]
        }
    }

    fn status(&self) -> String {
        let here = self.current_findings().iter().find(|finding| finding.line == self.line);
        match (&self.mistake, &self.undrawable, here, self.findings.len()) {
            (Some(mistake), ..) => capitalised(mistake),
            (_, Some(why), ..) => format!("There is no picture, as {why}."),
            (_, _, Some(finding), _) => finding.message.clone(),
            (.., 0) => "No findings.".to_owned(),
            (.., count) => format!(
                "{}: put the caret on a marked line, or see Findings.",
                counted(count, "finding")
            ),
        }
    }

    /// The verdict, the paragraphs and the entries of the Task pane.
    fn task(&self) -> (&'static str, Vec<String>, Vec<Entry>) {
        let (verdict, mut prose) = match &self.check.outcome {
            _ if self.check.is_busy => ("Checking…", Vec::new()),
            Some(Ok(it)) if it.difference.is_none() => ("Passed", it.reasons.clone()),
            Some(Ok(it)) => ("Not right yet", it.reasons.clone()),
            Some(Err(why)) => ("It cannot be checked", vec![format!("{why}.")]),
            None => ("", Vec::new()),
        };
        let mut entries = Vec::new();
        if let Some((difference, picture)) = self.difference().zip(self.picture.as_ref()) {
            let step = |(step, event): (usize, &String)| {
                let place = difference.stops.get(step).map(|it| picture.chart.names(&it.leaves));
                let tick =
                    if step == difference.events.len() { Tick::Failed } else { Tick::Played };
                let text = format!("{event} → {}", place.as_deref().unwrap_or("no arrow"));
                Entry { tick, current: step == self.check.step, ..entry(step, &text, "") }
            };
            entries.extend((1..=MOST_ROWS).zip(&difference.events).map(step));
        }
        let Some(exercise) = self.source.exercise() else {
            prose.extend(WELCOME.iter().filter(|_| verdict.is_empty()).map(|&it| it.to_owned()));
            return (verdict, prose, entries);
        };
        let hints = exercise.hints.iter().enumerate().take(self.draft.hints).rev();
        let hints = hints.map(|(number, hint)| format!("Hint {}. {hint}", number + 1));
        let brief: Vec<_> = hints.chain(exercise.task.iter().cloned()).collect();
        match verdict.is_empty() {
            true => prose = brief,
            false => entries.push(heading("The task", &brief.join("\n\n"))),
        }
        (verdict, prose, entries)
    }

    fn listed_findings(&self) -> (&'static str, Vec<String>, Vec<Entry>) {
        let mistake = self
            .mistake
            .iter()
            .map(|it| (it.line, "cannot be read".to_owned(), capitalised(&it.cause)));
        let findings = self
            .current_findings()
            .iter()
            .map(|it| (it.line, it.kind.to_string(), it.message.clone()));
        let rows = mistake.chain(findings).map(|(line, kind, advice)| Entry {
            current: line == self.line,
            ..entry(line.0, &format!("Line {line}: {kind}"), &advice)
        });
        let rows: Vec<_> = rows.collect();
        let clean =
            "Nothing was found: every state can be reached and left, and no arrows conflict.";
        ("", Vec::from_iter(rows.is_empty().then(|| clean.to_owned())), rows)
    }

    fn listed_files(&self) -> (&'static str, Vec<String>, Vec<Entry>) {
        let row = |(place, (path, is_changed)): (usize, &(std::path::PathBuf, bool))| {
            let name = plain(path.file_name().unwrap_or_default().to_string_lossy());
            let unsaved = if *is_changed && !path.is_dir() { " (not saved)" } else { "" };
            entry(
                place,
                &format!("{name}{unsaved}"),
                &plain(path.parent().unwrap_or(path).display()),
            )
        };
        let advice = "An export goes beside the path below, and never over a file.".to_owned();
        ("", vec![advice], self.recent.iter().enumerate().map(row).collect())
    }
}

pub(super) fn lit(app: &App, desk: &Desk) -> Lit {
    let Some(picture) = &desk.picture else { return Lit::default() };
    let mut lit = match (app.ui::<WorkbenchAdapter>().get_pane(), desk.difference()) {
        (Pane::Run, _) => {
            let run = desk.trial.run(&picture.chart);
            Lit {
                leaves: run.leaves(),
                taken: run.taken(),
                possible: run.possible(),
                ..Lit::default()
            }
        }
        (Pane::Task, Some(difference)) => {
            let stuck = || Lit { leaves: difference.place().to_vec(), ..Lit::default() };
            difference.stops.get(desk.check.step).map_or_else(stuck, Lit::from)
        }
        _ => Lit::default(),
    };
    lit.flagged = desk.current_findings().iter().filter_map(|it| it.part).collect();
    lit
}

fn show_run(app: &App, desk: &Desk) {
    let adapter = app.ui::<WorkbenchAdapter>();
    let Some(Picture { chart, .. }) = &desk.picture else {
        adapter.set_events(Default::default());
        adapter.set_switches(Default::default());
        adapter.set_trace(Default::default());
        return adapter.set_place("There is nothing to run yet".into());
    };
    let run = desk.trial.run(chart);
    let possible = run.possible();
    let awaited: Vec<_> = possible.iter().filter_map(|arrow| chart.event(arrow)).collect();
    let lever = |(name, on): (&str, bool)| Lever { name: name.into(), on };
    let events = chart.events().into_iter().take(MOST_ROWS).map(|it| (it, awaited.contains(&it)));
    adapter.set_events(updated(adapter.get_events(), events.map(lever)));
    let mut switches = run.switches();
    // A short list keeps its order, so that the switch under the pointer stays there.
    if switches.len() <= 8 {
        switches.sort_unstable();
    }
    adapter.set_switches(updated(
        adapter.get_switches(),
        switches.into_iter().take(MOST_ROWS).map(lever),
    ));
    adapter.set_place(
        format!("Step {}: in {}", desk.trial.steps(), chart.names(&run.leaves())).into(),
    );
    let story = run.story();
    let latest = story.iter().skip(story.len().saturating_sub(MOST_ROWS));
    adapter.set_trace(updated(adapter.get_trace(), latest.map(trace_line)));
}

fn show_text(app: &App, desk: &Desk) {
    let adapter = app.ui::<WorkbenchAdapter>();
    let lines = desk.text().split('\n').count();
    if adapter.get_lines() != int(lines) {
        adapter.set_lines(int(lines));
        adapter.set_numbers(Vec::from_iter((1..=lines).map(|it| it.to_string())).join("\n").into());
    }
    let blamed = desk.check.verdict().and_then(|verdict| verdict.line);
    let grave = desk.mistake.iter().map(|it| it.line).chain(blamed).map(|line| (line, true));
    let marks = desk.current_findings().iter().map(|it| (it.line, false)).chain(grave);
    adapter.set_marks(updated(
        adapter.get_marks(),
        marks.map(|(line, grave)| Mark { line: int(line.0), grave }),
    ));
    adapter.set_status(plain(desk.status()).into());
    adapter.set_broken(desk.mistake.is_some());
    adapter.set_read_only(desk.shows_answer);
    let aside = match desk.source.file() {
        _ if desk.shows_answer => ": a model answer",
        Some(_) if desk.draft.is_changed() => " (not saved)",
        _ if desk.draft.passed && desk.source.exercise().is_some() => " (passed)",
        _ => "",
    };
    adapter.set_title((desk.source.title() + aside).into());
}

pub(super) fn show(app: &App) {
    if app.screen() != Screen::Workbench {
        return;
    }
    let (adapter, desk) = (app.ui::<WorkbenchAdapter>(), app.workbench.desk.borrow());
    show_text(app, &desk);
    match &desk.picture {
        Some(picture) => picture.paint(app, &lit(app, &desk), None),
        None => Picture::blank().paint(app, &Lit::default(), None),
    }
    let (verdict, prose, entries) = match adapter.get_pane() {
        Pane::Task => desk.task(),
        Pane::Findings => desk.listed_findings(),
        Pane::File => desk.listed_files(),
        Pane::Run => {
            show_run(app, &desk);
            Default::default()
        }
    };
    adapter.set_verdict(verdict.into());
    adapter.set_passed(desk.check.verdict().is_some_and(|it| it.difference.is_none()));
    adapter.set_prose(updated(adapter.get_prose(), prose.into_iter().map(Into::into)));
    adapter.set_entries(updated(adapter.get_entries(), entries));
    adapter.set_tools(updated(adapter.get_tools(), buttons::of(&desk, adapter.get_pane())));
}

/// The same, and brings what is chosen or active into view.
pub(super) fn show_and_aim(app: &App) {
    show(app);
    let desk = app.workbench.desk.borrow();
    if let Some(picture) = desk.picture.as_ref().filter(|_| app.screen() == Screen::Workbench) {
        picture.aim(app, &lit(app, &desk));
    }
}
