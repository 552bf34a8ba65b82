//! The workbench: anybody's diagram as text and as a picture, to draw, run and have marked.

mod buttons;
mod checking;
mod drafts;
mod drawing;
mod exports;
mod files;
mod panes;
mod running;
mod source;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use slint::{Timer, TimerMode};
use statechart::{Finding, LineNumber, Part};

use super::App;
use super::errand::Errand;
use super::machine::sidebar::entry;
use super::models::{index, list};
use super::picture::Picture;
use super::ui::{ChartAdapter, Entry, Pane, Screen, Tick, Tool, WorkbenchAdapter};
use crate::marking::{COURSE, Game};
use drafts::{Draft, Drafts};
pub(super) use source::Source;

/// How long after the last key the text is stored.
const PAUSE: Duration = Duration::from_millis(400);
/// How many files are listed to be opened again.
const RECENT: usize = 30;

#[derive(Default)]
pub(super) struct Workbench {
    pub desk: RefCell<Desk>,
    drafts: RefCell<Drafts>,
    drawing: Errand,
    checking: Errand,
    dialog: Errand,
    keeper: Timer,
    watcher: Timer,
}

/// The diagram in hand, and all that is known about it.
#[derive(Default)]
pub(super) struct Desk {
    source: Source,
    draft: Draft,
    shows_answer: bool,
    /// The caret's.
    line: LineNumber,
    /// The text that the picture and the findings are up to date with.
    drawn: Option<String>,
    /// Of the last text that could be read.
    pub picture: Option<Picture>,
    findings: Vec<Finding>,
    /// Why the text cannot be read, if it cannot.
    mistake: Option<statechart::ReadError>,
    undrawable: Option<String>,
    trial: running::Trial,
    check: checking::Check,
    /// The files that are listed to be opened again, and whether each has unsaved changes.
    recent: Vec<(PathBuf, bool)>,
}

impl Desk {
    /// Whether the picture and the verdict have caught up.
    #[cfg(test)]
    pub fn is_settled(&self) -> bool {
        self.drawn.as_deref() == Some(self.text()) && !self.check.is_busy
    }

    /// What the editor has.
    fn text(&self) -> &str {
        let answer = self.source.exercise().filter(|_| self.shows_answer);
        answer.map_or(&self.draft.text, |exercise| &exercise.answer)
    }
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<WorkbenchAdapter>();
    adapter.on_edited(app.handler(|app| {
        let text = app.ui::<WorkbenchAdapter>().get_text();
        app.with_desk(|desk| desk.draft.text = text.into());
        app.workbench.keeper.start(TimerMode::SingleShot, PAUSE, app.handler(keep));
        text_changed(app);
    }));
    adapter.on_caret_moved(app.handler1(|app, line| drawing::follow(app, LineNumber(index(line)))));
    adapter.on_pane_changed(app.handler(|app| {
        keep(app);
        app.with_desk(|desk| {
            desk.recent = drafts::recent(app.folder.as_deref(), RECENT);
            desk.picture.iter_mut().for_each(|it| it.selected = None);
        });
        panes::show_and_aim(app);
    }));
    adapter.on_use(app.handler1(use_tool));
    adapter.on_choose(app.handler1(|app, id| match app.ui::<WorkbenchAdapter>().get_pane() {
        Pane::Task => checking::look_at(app, index(id)),
        Pane::Findings => drawing::go_to(app, LineNumber(index(id))),
        Pane::File => files::open_recent(app, index(id)),
        Pane::Run => {}
    }));
    adapter.on_fire(app.handler1(|app, event: slint::SharedString| running::fire(app, &event)));
    adapter.on_toggle(app.handler1(|app, name: slint::SharedString| running::toggle(app, &name)));
}

fn use_tool(app: &App, tool: Tool) {
    match tool {
        Tool::Check => checking::check(app, None),
        Tool::CheckTycoon => checking::check(app, Some(Game::Tycoon)),
        Tool::CheckBunco => checking::check(app, Some(Game::Bunco)),
        Tool::ShowGame => checking::show_game(app),
        Tool::Hint => {
            app.with_desk(|desk| {
                desk.draft.hints += 1;
                desk.check.forget();
            });
            keep(app);
            panes::show(app);
        }
        Tool::Answer => change(app, |desk| desk.shows_answer = !desk.shows_answer),
        Tool::StartAgain => change(app, |desk| desk.draft.replace(desk.source.starter())),
        Tool::PutBack => change(app, |desk| desk.draft.put_back()),
        Tool::Next => {
            let number = app.with_desk(|desk| desk.source.number());
            open_exercise(app, number.map_or(0, |number| number + 1));
        }
        Tool::StepBack => running::step_back(app),
        Tool::Restart => running::restart(app),
        Tool::Open => files::open_typed(app),
        Tool::Browse => files::browse(app),
        Tool::Save => files::save(app),
        Tool::SaveAs => files::save_as(app),
        Tool::Reload => change(app, |desk| desk.draft.revert()),
        Tool::Svg | Tool::Png | Tool::Mermaid | Tool::PlantUml | Tool::Scxml => {
            exports::export(app, tool);
        }
    }
}

impl App {
    fn with_desk<T>(&self, action: impl FnOnce(&mut Desk) -> T) -> T {
        action(&mut self.workbench.desk.borrow_mut())
    }
}

/// Puts a diagram on the workbench, as it was last left.
pub(super) fn open(app: &App, source: Source) {
    keep(app);
    let (draft, trouble) =
        app.workbench.drafts.borrow_mut().get(app.folder.as_deref(), &source.key());
    let draft = draft.unwrap_or_else(|| Draft::new(source.starter()));
    let adapter = app.ui::<WorkbenchAdapter>();
    adapter.set_path(source.file().map(|it| it.display().to_string()).unwrap_or_default().into());
    adapter.set_pane(if source.file().is_some() { Pane::Run } else { Pane::Task });
    adapter.set_caret(0);
    app.workbench.desk.replace(Desk { source, draft, ..Desk::default() });
    app.notify(trouble.unwrap_or_default());
    app.go(Screen::Workbench);
    change(app, |_| ());
}

/// Opens one of the course. After the last comes the list.
pub(super) fn open_exercise(app: &App, number: usize) {
    match Source::of_course(number) {
        Some(source) => open(app, source),
        None => app.go(Screen::Library),
    }
}

/// The exercises, with a tick on each that has been passed.
pub(super) fn course(app: &App) -> Vec<Entry> {
    let row = |number| {
        let source = Source::of_course(number)?;
        let (draft, _) =
            app.workbench.drafts.borrow_mut().get(app.folder.as_deref(), &source.key());
        let tick = if draft.is_some_and(|it| it.passed) { Tick::Passed } else { Tick::None };
        Some(Entry { tick, ..entry(number, &source.exercise()?.title, "") })
    };
    (0..COURSE.len()).filter_map(row).collect()
}

/// A screen has just been come to.
pub(super) fn enter(app: &App, screen: Screen) {
    keep(app);
    app.workbench.watcher.stop();
    if screen == Screen::Workbench {
        app.ui::<ChartAdapter>().set_journey(list([]));
        files::watch(app);
        panes::show_and_aim(app);
    }
}

/// Changes the text other than by typing.
fn change(app: &App, action: impl FnOnce(&mut Desk)) {
    app.with_desk(action);
    let adapter = app.ui::<WorkbenchAdapter>();
    adapter.set_text(app.workbench.desk.borrow().text().into());
    adapter.set_caret(0);
    adapter.set_epoch(adapter.get_epoch().wrapping_add(1));
    keep(app);
    text_changed(app);
}

fn text_changed(app: &App) {
    app.with_desk(|desk| desk.check.forget());
    drawing::redraw(app);
    panes::show(app);
}

/// Stores the draft, if there is anything to it.
fn keep(app: &App) {
    let desk = &mut *app.workbench.desk.borrow_mut();
    if desk.draft == Draft::default() {
        return;
    }
    let mut drafts = app.workbench.drafts.borrow_mut();
    if let Some(why) = drafts.put(app.folder.as_deref(), desk.source.key(), &mut desk.draft) {
        app.notify(format_args!("Your diagram cannot be kept, as {why}. Use Save as, under File."));
    }
}

/// For when the window has gone. Each draft that could not be stored is written to the first other
/// place that will take it, and these are the files, or else the texts.
pub(super) fn rescue(app: &App, folders: &[PathBuf]) -> Vec<Result<PathBuf, String>> {
    keep(app);
    app.workbench.drafts.borrow().rescue(folders)
}

/// A part of the picture has been clicked.
pub(super) fn select(app: &App, number: i32) {
    let found = app.with_desk(|desk| {
        let picture = desk.picture.as_ref()?;
        let part = picture.part(number)?;
        let event = match part {
            Part::Transition(arrow) => picture.chart.event(arrow).map(str::to_owned),
            Part::State(_) => None,
        };
        Some((event, picture.chart.line_of(part)))
    });
    match found {
        Some((Some(event), _)) if app.ui::<WorkbenchAdapter>().get_pane() == Pane::Run => {
            running::fire(app, &event);
        }
        Some((_, line)) => drawing::go_to(app, line),
        None => {}
    }
}

pub(super) fn fold(app: &App, number: i32) {
    app.with_desk(|desk| desk.picture.iter_mut().for_each(|it| it.toggle_fold(number)));
    panes::show(app);
}
