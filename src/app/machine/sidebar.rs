//! Beside the chart: the players' cash, the open tab, the state's storage and the trace.

use statechart::{Part, Remark, RemarkKind, TransitionIx};

use super::{MachineView, proof};
use crate::app::App;
use crate::app::models::{NONE, index, int, token_index, updated};
use crate::app::ui::{self, Entry, MachineAdapter, Purse, Tab, Tick, TraceKind, TraceLine};
use crate::game::View;
use crate::notation::scenario::Statement;
use crate::study::{
    AUTOMATIC, LESSONS, Mark, Moment, Recording, Reel, Script, Study, Subject, Timeline,
};
use crate::table::Narrator;
use crate::text::counted;

/// The most turns, or lines of a script, that are listed at once.
const WINDOW: usize = 100;

const SCRUBBING: &str = "Pick one, or step with the arrow keys. Nothing here changes the game.";

/// What a tab holds.
#[derive(Default)]
pub(super) struct Sheet {
    /// A line that stays at its top.
    pub verdict: String,
    pub prose: Vec<String>,
    pub entries: Vec<Entry>,
}

pub(in crate::app) fn entry(id: usize, text: &str, detail: &str) -> Entry {
    Entry { text: text.into(), detail: detail.into(), id: int(id), ..Entry::default() }
}

pub(in crate::app) fn heading(text: &str, detail: &str) -> Entry {
    Entry { id: NONE, ..entry(0, text, detail) }
}

pub(in crate::app) fn trace_line(remark: &Remark) -> TraceLine {
    let kind = match remark.kind {
        RemarkKind::Input => TraceKind::Input,
        RemarkKind::Bubbling => TraceKind::Bubbling,
        RemarkKind::Passage => TraceKind::Passage,
        RemarkKind::Event => TraceKind::Event,
        RemarkKind::Refusal => TraceKind::Refusal,
    };
    TraceLine { text: remark.text.as_str().into(), kind }
}

/// The stretch of a long list that has the current place in it.
fn window(current: usize, length: usize) -> std::ops::Range<usize> {
    let start = (current - current % WINDOW).min(length.saturating_sub(WINDOW));
    start..length.min(start + WINDOW)
}

pub(in crate::app) fn purses(view: View<'_>, names: &Narrator) -> Vec<Purse> {
    let purse = |seat| {
        let cash = if view.in_game().contains(seat) {
            view.cash(seat).to_string()
        } else {
            "out".to_owned()
        };
        Purse {
            token: token_index(view.token(seat)),
            label: format!("{}: {cash}", names.name(seat)).into(),
            cash: cash.into(),
            active: view.waiting().map_or(view.turn(), |waiting| waiting.seat) == seat,
        }
    };
    let fines = (!view.parking().is_zero()).then(|| Purse {
        token: NONE,
        label: format!("Free Parking: {}", view.parking()).into(),
        cash: format!("fines {}", view.parking()).into(),
        active: false,
    });
    view.seats().iter().map(purse).chain(fines).collect()
}

fn turn_sheet(timeline: &Timeline, frame: usize) -> Sheet {
    let (starts, now) = (timeline.turn_boundaries(), timeline.turn_at(frame));
    let turn = |turn: usize| {
        let game = timeline.game(starts[turn]);
        let text = match game.view().verdict() {
            Some(_) => "The end".to_owned(),
            None => format!(
                "Round {}: {}",
                timeline.round(starts[turn]),
                timeline.names.name(game.view().turn())
            ),
        };
        Entry { current: turn == now, ..entry(starts[turn], &text, "") }
    };
    Sheet {
        prose: vec![SCRUBBING.to_owned()],
        entries: window(now, starts.len()).map(turn).collect(),
        ..Sheet::default()
    }
}

fn round_sheet(reel: &Reel, frame: usize) -> Sheet {
    let game = reel.game(frame);
    let scores =
        game.figures().map(|(seat, has)| format!("{} {}", reel.names[seat], has.round_score));
    let round = |(number, start)| Entry {
        current: number == game.target().get(),
        ..entry(start, &format!("Round {number}"), "")
    };
    Sheet {
        verdict: scores.collect::<Vec<_>>().join(", "),
        prose: vec![SCRUBBING.to_owned()],
        entries: (1..).zip(reel.round_starts()).map(round).collect(),
    }
}

fn script_sheet(script: &Script, frame: usize) -> Sheet {
    let is_a_check = |line: usize| {
        matches!(script.lines[line].statement, Statement::Expect(_) | Statement::Refuse(..))
    };
    let lines = 0..script.lines.len();
    let now = lines.clone().rfind(|&line| script.mark(line, frame) != Mark::ToCome);
    let checks = lines.filter(|&line| is_a_check(line));
    let passed = checks.clone().filter(|&line| script.mark(line, frame) == Mark::Passed).count();
    let row = |line: usize| {
        let (tick, detail) = match script.mark(line, frame) {
            Mark::Failed => (Tick::Failed, script.failure.as_deref()),
            Mark::Passed if is_a_check(line) => (Tick::Passed, None),
            Mark::Passed => (Tick::Played, None),
            Mark::ToCome => (Tick::ToCome, None),
        };
        let (text, comment) =
            (script.lines[line].statement.to_string(), &script.lines[line].comment);
        Entry {
            tick,
            current: now == Some(line),
            ..entry(script.frame_of(line), &text, detail.unwrap_or(comment))
        }
    };
    let has_failed = now.is_some_and(|line| script.mark(line, frame) == Mark::Failed);
    let verdict = match checks.count() {
        _ if has_failed => "The scenario fails here".to_owned(),
        all if all == passed && script.failure.is_none() => {
            format!("Passed: {}", counted(all, "check"))
        }
        all => format!("{passed} of {} so far", counted(all, "check")),
    };
    let rules = script.rules.iter().map(|rule| heading(rule.id(), rule.text()));
    let entries = window(now.unwrap_or(0), script.lines.len()).map(row).chain(rules).collect();
    Sheet { verdict, entries, ..Sheet::default() }
}

fn lesson_sheet(app: &App, number: usize, page: usize, answer: Option<usize>) -> Sheet {
    let (adapter, lesson) = (app.ui::<MachineAdapter>(), &LESSONS[number]);
    let (question, mut sheet) = (&lesson.question, Sheet::default());
    sheet.prose.clone_from(&lesson.pages[page].paragraphs);
    if page == question.page {
        let choices = question.choices.iter().enumerate();
        sheet.entries = choices.map(|(choice, text)| entry(choice, text, "")).collect();
    } else if page == question.page + 1 {
        let is_right = answer == Some(question.right);
        sheet.verdict = if is_right { "Right." } else { "Not quite. Watch:" }.to_owned();
    }
    let is_barred = page == question.page && answer.is_none();
    adapter.set_why_not_next(if is_barred { "Choose an answer first" } else { "" }.into());
    adapter.set_page(int(page));
    adapter.set_pages(int(lesson.pages.len()));
    sheet
}

impl MachineView {
    fn coverage_sheet(&self, study: &Study) -> Sheet {
        let (chart, covered) = (&self.picture.chart, study.recording.coverage(study.frame()));
        let row = |(id, _): (TransitionIx, _)| Entry {
            tick: if covered.contains(id) { Tick::Passed } else { Tick::ToCome },
            current: self.picture.selected == Some(Part::Transition(id)),
            ..entry(index(self.picture.number(Some(Part::Transition(id)))), &chart.describe(id), "")
        };
        let by_state = chart.states().flat_map(|(id, state)| {
            let title = entry(
                index(self.picture.number(Some(Part::State(id)))),
                &format!("State {}", state.name),
                "",
            );
            [title].into_iter().chain(chart.leaving(id).map(row))
        });
        let verdict = format!(
            "{} of {} transitions taken so far",
            covered.iter().len(),
            chart.transitions().len()
        );
        Sheet { verdict, entries: by_state.collect(), ..Sheet::default() }
    }

    pub(super) fn show_sidebar(&self, app: &App, study: &Study, moment: &Moment) {
        let (adapter, game) = (app.ui::<MachineAdapter>(), study.game());
        let played = study.timeline().zip(game.as_ref());
        let sheet = match (adapter.get_tab(), &study.subject, played) {
            (Tab::Coverage, ..) => self.coverage_sheet(study),
            (Tab::Export, _, Some((timeline, _))) => self.export_sheet(app, timeline),
            (Tab::Cards, _, Some((_, game))) => Self::card_sheet(game),
            (_, &Subject::Lesson { number, page, answer }, _) => {
                lesson_sheet(app, number, page, answer)
            }
            (_, Subject::Scenario(script), _) => script_sheet(script, study.frame()),
            (_, Subject::Proof(shown), _) => proof::sheet(shown, study),
            (_, Subject::History, _) => match &study.recording {
                Recording::Tycoon(timeline) => turn_sheet(timeline, study.frame()),
                Recording::Bunco(reel) => round_sheet(reel, study.frame()),
            },
            (_, _, played) => {
                played.inspect(|(_, game)| self.show_probes(app, game));
                let is_automatic = played.is_some_and(|(_, game)| !game.is_at_rest());
                let advice = match is_automatic {
                    true => "This state is automatic: step forward.",
                    false => "The dark ones are legal. Fire any of them.",
                };
                Sheet { prose: vec![advice.to_owned()], ..Sheet::default() }
            }
        };
        adapter.set_verdict(sheet.verdict.into());
        adapter.set_prose(updated(adapter.get_prose(), sheet.prose.into_iter().map(Into::into)));
        adapter.set_entries(updated(adapter.get_entries(), sheet.entries));

        let (subject, title) = match &study.subject {
            Subject::History => (ui::Subject::History, "This game, step by step".to_owned()),
            Subject::Sandbox => {
                (ui::Subject::Sandbox, "Sandbox: a copy to try things on".to_owned())
            }
            Subject::Proof(_) => {
                (ui::Subject::Proof, "Your diagram, beside a real game".to_owned())
            }
            Subject::Scenario(script) => (ui::Subject::Scenario, script.title.clone()),
            Subject::Lesson { number, .. } => {
                (ui::Subject::Lesson, format!("Lesson {}: {}", number + 1, LESSONS[*number].title))
            }
        };
        adapter.set_subject(subject);
        adapter.set_title(title.into());
        let purses = played.map(|(timeline, game)| purses(game.view(), &timeline.names));
        adapter.set_purses(updated(adapter.get_purses(), purses.unwrap_or_default()));
        let name = &study.recording.chart()[moment.leaf].name;
        let stored = moment.storage.as_ref().map(|fields| format!("{{ {fields} }}"));
        let mut heading = format!("{name} stores {}", stored.as_deref().unwrap_or("nothing"));
        let mut trace = moment.trace.clone();
        if subject == ui::Subject::Proof {
            // Our own states would give the answer away.
            heading = "What the game does".to_owned();
            trace.retain(|it| {
                !matches!(it.kind, RemarkKind::Passage | RemarkKind::Bubbling)
                    && !it.text.starts_with(AUTOMATIC)
            });
        }
        adapter.set_storage(heading.into());
        adapter.set_trace(updated(adapter.get_trace(), trace.iter().map(trace_line)));
    }

    /// An entry of the open tab has been chosen.
    pub(super) fn choose(&mut self, app: &App, id: i32) {
        let Some(study) = self.studies.last_mut() else { return };
        match (app.ui::<MachineAdapter>().get_tab(), &study.subject) {
            (Tab::Coverage, _) => {
                self.picture.selected = self.picture.part(id);
                self.refresh(app);
            }
            (Tab::Cards, _) => self.stack(app, id),
            (_, Subject::Lesson { .. }) => {
                study.seek(usize::MAX);
                study.answer(index(id));
                self.take_focus(app);
                self.play_on(app);
            }
            _ => self.seek(app, index(id)),
        }
    }
}
