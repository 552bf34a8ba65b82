//! From the text to the picture, on another thread; and from a place in either to the other.

use statechart::diagram::{Diagram, Undrawable};
use statechart::{Chart, Finding, LineNumber, Part, ReadError};

use super::panes;
use crate::app::App;
use crate::app::models::int;
use crate::app::picture::Picture;
use crate::app::ui::{Pane, WorkbenchAdapter};

type Drawing = Result<(Chart, Vec<Finding>, Result<Diagram, Undrawable>), ReadError>;

fn draw(text: &str) -> Drawing {
    let chart: Chart = text.parse()?;
    let (findings, diagram) = (chart.lint(), chart.diagram(&[]));
    Ok((chart, findings, diagram))
}

/// Brings the picture up to date. Keys that come meanwhile are drawn together, afterwards.
pub(super) fn redraw(app: &App) {
    let desk = app.workbench.desk.borrow();
    if desk.drawn.as_deref() != Some(desk.text()) {
        let (text, key) = (desk.text().to_owned(), desk.source.key());
        app.send(
            |app| &app.workbench.drawing,
            move || (draw(&text), text),
            move |app, (drawing, text)| {
                if app.with_desk(|desk| desk.source.key()) == key {
                    take(app, drawing, text);
                }
                redraw(app);
            },
        );
    }
}

fn take(app: &App, drawing: Drawing, text: String) {
    let is_first = app.with_desk(|desk| {
        let is_first = desk.picture.is_none();
        desk.drawn = Some(text);
        desk.mistake = drawing.as_ref().err().cloned();
        if let Ok((chart, findings, diagram)) = drawing {
            desk.findings = findings;
            desk.undrawable = diagram.as_ref().err().map(Undrawable::to_string);
            desk.picture = Some(Picture::drawn(chart, diagram.unwrap_or_default()));
        }
        is_first
    });
    let line = app.with_desk(|desk| desk.line);
    if is_first { panes::show_and_aim(app) } else { follow(app, line) }
}

/// Picks out what the caret's line draws.
pub(super) fn follow(app: &App, line: LineNumber) {
    let is_running = app.ui::<WorkbenchAdapter>().get_pane() == Pane::Run;
    let Ok(mut desk) = app.workbench.desk.try_borrow_mut() else { return };
    desk.line = line;
    let is_current = desk.mistake.is_none() && !is_running;
    let selected = desk.picture.as_mut().and_then(|picture| {
        let here =
            picture.chart.parts().filter(|&it| is_current && picture.chart.line_of(it) == line);
        picture.selected = here.min_by_key(|part| matches!(part, Part::State(_)));
        picture.selected
    });
    drop(desk);
    if selected.is_some() { panes::show_and_aim(app) } else { panes::show(app) }
}

/// Puts the caret at the end of a line.
pub(super) fn go_to(app: &App, line: LineNumber) {
    let adapter = app.ui::<WorkbenchAdapter>();
    let lengths: usize = adapter.get_text().split('\n').take(line.0).map(|it| it.len() + 1).sum();
    adapter.set_caret(int(lengths.saturating_sub(1)));
    adapter.set_epoch(adapter.get_epoch().wrapping_add(1));
    follow(app, line);
}
