//! Going from screen to screen, and back.

use std::cell::RefCell;
use std::time::Duration;

use slint::{CloseRequestResponse, ComponentHandle, Timer, TimerMode};

use super::play::Session;
use super::ui::{Screen, Shell};
use super::{App, setup, title};
use crate::table::save::Kind;

/// Longer than the gap in a double click, and shorter than it takes to read a question.
pub(super) const DOUBLE_CLICK: Duration = Duration::from_millis(350);

#[derive(Default)]
pub(super) struct Navigation {
    /// The screens that Back leads through, the latest last.
    trail: RefCell<Vec<Screen>>,
    arming: Timer,
}

pub(super) fn connect(app: &App) {
    let shell = app.ui::<Shell>();
    shell.on_go(app.handler1(App::go));
    shell.on_back(app.handler(App::back));
    shell.on_quit(app.handler(App::quit));
    let quit = app.handler(App::quit);
    app.window.window().on_close_requested(move || {
        quit();
        CloseRequestResponse::KeepWindowShown
    });
}

impl App {
    pub(super) fn screen(&self) -> Screen {
        self.ui::<Shell>().get_screen()
    }

    /// Shows a screen, from which Back returns to this one.
    pub(super) fn go(&self, screen: Screen) {
        let mut trail = self.navigation.trail.borrow_mut();
        trail.push(self.screen());
        if let Some(visit) = trail.iter().position(|&visited| visited == screen) {
            trail.truncate(visit);
        }
        drop(trail);
        self.enter(screen);
    }

    /// Has Back pass over screens that no longer have anything to show.
    pub(super) fn forget_visits_to(&self, screens: &[Screen]) {
        self.navigation.trail.borrow_mut().retain(|screen| !screens.contains(screen));
        if screens.contains(&self.screen()) {
            self.enter(Screen::Title);
        }
    }

    /// Closes the window, which ends the program.
    fn quit(&self) {
        self.leave(&Kind::ALL, |app| {
            app.has_quit.set(true);
            let _ = app.window.hide();
        });
    }

    /// What Escape and every Back button do.
    pub(super) fn back(&self) {
        if self.screen() == Screen::Table {
            return self.with_session(Session::escape);
        }
        if self.screen() == Screen::Machine && self.close_in_machine_view() {
            return;
        }
        let previous = self.navigation.trail.borrow_mut().pop();
        self.enter(previous.unwrap_or(Screen::Title));
    }

    fn enter(&self, screen: Screen) {
        let shell = self.ui::<Shell>();
        shell.set_screen(screen);
        shell.set_tip("".into());
        self.disarm();
        super::saves::enter(self, screen);
        super::looks::enter(self, screen);
        super::studio::enter(self, Some(screen));
        super::editions::enter(self, screen);
        super::friends::enter(self, screen);
        super::claims::enter(self, screen);
        super::coach::enter(self, screen);
        super::workbench::enter(self, screen);
        super::machine::enter(self);
        match screen {
            Screen::Lab => super::lab::refresh(self),
            Screen::Records => super::records::refresh(self),
            Screen::Rules => super::rules::refresh(self),
            Screen::Title => title::refresh(self),
            Screen::Saves => super::saves::refresh(self),
            Screen::SaveAs => super::saves::ask_where(self),
            Screen::Setup => setup::refresh(self),
            Screen::Bunco => super::bunco::enter(self),
            Screen::Table => {
                self.saves.in_front.set(Kind::Tycoon);
                self.with_session(Session::come_back);
            }
            _ => {}
        }
    }

    /// Deafens the buttons for a moment, so that the second half of a double click cannot answer
    /// a question that has only just appeared.
    pub(super) fn disarm(&self) {
        self.ui::<Shell>().set_armed(false);
        let arm = self.handler(|app| app.ui::<Shell>().set_armed(true));
        self.navigation.arming.start(TimerMode::SingleShot, DOUBLE_CLICK, arm);
    }

    /// Brings the focus back to the window, so that keys are heard when no control is showing.
    pub(super) fn reclaim_focus(&self) {
        self.window.invoke_reclaim_focus();
    }
}
