//! Running the diagram by hand. What was done is kept and done again, so it outlasts an edit.

use statechart::{Chart, Run};

use super::panes;
use crate::app::App;

#[derive(Clone, Debug)]
enum Move {
    Fire(String),
    Toggle(String),
}

#[derive(Debug, Default)]
pub(super) struct Trial {
    /// The switches that were on at the start.
    on: Vec<String>,
    moves: Vec<Move>,
}

impl Trial {
    pub fn run<'a>(&self, chart: &'a Chart) -> Run<'a> {
        let mut run = Run::start(chart, self.on.iter().cloned());
        for made in &self.moves {
            match made {
                Move::Fire(event) => drop(run.fire(event)),
                Move::Toggle(switch) => run.toggle(switch),
            }
        }
        run
    }

    pub fn steps(&self) -> usize {
        self.moves.len()
    }
}

fn make(app: &App, made: Move) {
    app.with_desk(|desk| desk.trial.moves.push(made));
    panes::show_and_aim(app);
    let desk = app.workbench.desk.borrow();
    desk.picture.iter().for_each(|picture| picture.animate(app, &panes::lit(app, &desk)));
}

pub(super) fn fire(app: &App, event: &str) {
    make(app, Move::Fire(event.to_owned()));
}

pub(super) fn toggle(app: &App, switch: &str) {
    make(app, Move::Toggle(switch.to_owned()));
}

pub(super) fn step_back(app: &App) {
    app.with_desk(|desk| desk.trial.moves.pop());
    panes::show_and_aim(app);
}

/// The switches stay as they are.
pub(super) fn restart(app: &App) {
    app.with_desk(|desk| {
        let run = desk.picture.as_ref().map(|picture| desk.trial.run(&picture.chart));
        let on = run.iter().flat_map(Run::switches).filter(|&(_, is_on)| is_on);
        desk.trial = Trial { on: on.map(|(name, _)| name.to_owned()).collect(), moves: Vec::new() };
    });
    panes::show_and_aim(app);
}
