//! A window with mock time, and the ways in which a player uses it.

use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use i_slint_backend_testing::{
    AccessibleRole, ElementHandle, ElementQuery, ElementRoot, TestingBackend,
    TestingBackendOptions, mock_elapsed_time,
};
use slint::platform::{PointerEventButton, WindowEvent};
use slint::{ComponentHandle, Model, SharedString};

use crate::agent::AgentKind;
use crate::app::navigation::DOUBLE_CLICK;
use crate::app::preferences::{Pace, TextSize};
use crate::app::ui::{Decision, Screen, TableAdapter};
use crate::app::{App, Launch};
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::game::{Control, Game};
use crate::notation::Scenario;
use crate::table::{Brain, Plan, Sitter, Table};

const NAMES: [&str; 6] = ["Ada", "Max", "Ivy", "Rex", "Flo", "Kit"];

pub(super) struct Player {
    pub app: Rc<App>,
}

impl Player {
    /// A window of 1280×720 at the title screen, at instant speed, that stores nothing.
    pub fn new() -> Self {
        Self::with_folder(None)
    }

    /// The same, keeping its data in a folder.
    pub fn with_folder(folder: Option<&Path>) -> Self {
        Self::launched(Launch {
            edition: Edition::standard().into(),
            data: Default::default(),
            seed: Some(Seed(1)),
            folder: folder.map(Path::to_owned),
            listen: Some(([127, 0, 0, 1], 0).into()),
        })
    }

    pub fn launched(launch: Launch) -> Self {
        let options = TestingBackendOptions {
            mock_time: true,
            threading: false,
            renderer_name: Some("software".into()),
        };
        // Each test has a thread of its own, and a second window on that thread keeps the first one's platform.
        let _ = slint::platform::set_platform(Box::new(TestingBackend::new(options)));
        let player = Self { app: App::new(launch).unwrap() };
        player.app.preferences.borrow_mut().pace = Pace::Instant;
        player.app.window.show().unwrap();
        player.resize(1280, 720);
        player
    }

    /// A window at the table that a scenario leads to. The seats are Ada, Max, Ivy, Rex, Flo and Kit.
    pub fn after(script: &str) -> Self {
        let player = Self::new();
        player.sit_after(script, &NAMES);
        player
    }

    pub fn sit_after(&self, script: &str, names: &[&str]) {
        let game = script
            .parse::<Scenario>()
            .unwrap()
            .run(self.app.edition.borrow().edition.clone())
            .unwrap();
        let view = game.view();
        let sitter = |(seat, name): (_, &&str)| Sitter {
            name: (*name).to_owned(),
            token: view.token(seat),
            brain: if view.control(seat) == Control::Person {
                Brain::Person
            } else {
                Brain::Agent(AgentKind::Buyer)
            },
        };
        let plan = Plan {
            sitters: view.seats().iter().zip(names).map(sitter).collect(),
            options: view.options(),
            ..Plan::default()
        };
        self.app.sit_at(Table::around(game.clone(), &plan, Seed(1), Generator::new(Seed(1))), plan);
        self.settle();
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.app.window.window().set_size(slint::PhysicalSize::new(width, height));
        self.settle();
    }

    pub fn wait(&self, time: Duration) {
        mock_elapsed_time(time);
    }

    /// Makes the window's new elements, as drawing a frame would.
    pub fn look(&self) {
        self.app.window.root_element().visit_descendants(|_| ControlFlow::<()>::Continue(()));
    }

    /// Waits as long as a player takes to read what has appeared.
    pub fn settle(&self) {
        for _ in 0..2 {
            self.look();
            self.wait(DOUBLE_CLICK + Duration::from_millis(50));
        }
    }

    /// Lets computers and other threads work until something holds.
    pub fn wait_until(&self, what: &str, holds: impl Fn() -> bool) {
        for _ in 0..200_000 {
            if holds() {
                return self.settle();
            }
            std::thread::sleep(Duration::from_micros(500));
            self.wait(Duration::from_millis(10));
        }
        panic!("waited in vain for {what}");
    }

    /// Every button and field on the screen.
    pub fn controls(&self) -> Vec<ElementHandle> {
        let is_control = |element: &ElementHandle| {
            matches!(
                element.accessible_role(),
                Some(AccessibleRole::Button | AccessibleRole::TextInput)
            )
        };
        ElementQuery::from_root(&self.app.window).match_predicate(is_control).find_all()
    }

    /// The control with this label; failing that, the first whose label begins with it.
    pub fn find(&self, label: &str) -> Option<ElementHandle> {
        let controls = self.controls();
        let with = |test: &dyn Fn(&str) -> bool| {
            controls
                .iter()
                .find(|control| control.accessible_label().is_some_and(|own| test(&own)))
                .cloned()
        };
        with(&|own| own == label).or_else(|| with(&|own| own.starts_with(label)))
    }

    pub fn control(&self, label: &str) -> ElementHandle {
        self.find(label).unwrap_or_else(|| {
            let labels: Vec<_> = self
                .controls()
                .iter()
                .filter_map(ElementHandle::accessible_label)
                .filter(|label| !label.starts_with("Square "))
                .collect();
            panic!("no `{label}` among {labels:?}")
        })
    }

    /// Clicks a control with the mouse, and does not wait.
    pub fn click_hastily(&self, label: &str) {
        self.control(label).mock_single_click(PointerEventButton::Left);
    }

    pub fn click(&self, label: &str) {
        self.click_hastily(label);
        self.settle();
    }

    /// Why a control is disabled; nothing if it is enabled.
    pub fn why_not(&self, label: &str) -> Option<String> {
        let control = self.control(label);
        (control.accessible_enabled() == Some(false))
            .then(|| control.accessible_description().unwrap_or_default().into())
    }

    /// Whether some text on the screen contains these words.
    pub fn sees(&self, words: &str) -> bool {
        let words = words.to_owned();
        let contains = move |element: &ElementHandle| {
            element.accessible_label().is_some_and(|label| label.contains(&words))
        };
        ElementQuery::from_root(&self.app.window).match_predicate(contains).find_first().is_some()
    }

    pub fn press(&self, key: impl Into<SharedString>) {
        self.press_hastily(key);
        self.settle();
    }

    /// Sends the repeats of a key that went down some time ago.
    pub fn hold(&self, key: impl Into<SharedString>) {
        self.app.window.window().dispatch_event(WindowEvent::KeyPressRepeated { text: key.into() });
        self.settle();
    }

    pub fn press_hastily(&self, key: impl Into<SharedString>) {
        let (window, text) = (self.app.window.window(), key.into());
        window.dispatch_event(WindowEvent::KeyPressed { text: text.clone() });
        window.dispatch_event(WindowEvent::KeyReleased { text });
    }

    pub fn type_text(&self, text: &str) {
        text.chars().for_each(|letter| self.press_hastily(letter));
        self.settle();
    }

    /// Puts text in a field, in place of what it holds.
    pub fn fill(&self, label: &str, text: &str) {
        self.control(label).set_accessible_value(text);
        self.settle();
    }

    /// Clicks the obvious button of every question, passing in auctions, and gives their labels.
    pub fn play_until_over(&self) -> Vec<SharedString> {
        let holding_a_card =
            || self.app.ui::<TableAdapter>().get_spotlight().iter().any(|card| card.held);
        let mut clicked = Vec::new();
        loop {
            self.wait_until("a question", || self.decision().is_some() || holding_a_card());
            if self.app.screen() == Screen::Result {
                return clicked;
            }
            let label = match self.decision() {
                Some(decision) if decision.takes_bid => decision.others.row_data(0).unwrap().label,
                Some(decision) if decision.main.label.starts_with("Bid ") => "Drop out".into(),
                Some(decision) => decision.main.label,
                None => "Carry on".into(),
            };
            self.click_hastily(&label);
            clicked.push(label);
            assert!(clicked.len() < 1000, "the game is stuck at {:?}", clicked.last());
        }
    }

    /// What "Copy the moves" would copy.
    pub fn moves(&self) -> String {
        self.app.ui::<TableAdapter>().invoke_moves().into()
    }

    /// The real game, which may be ahead of the screen.
    pub fn game(&self) -> Game {
        self.app.session.borrow().as_ref().unwrap().table.game().clone()
    }

    /// The card in the middle of the board.
    pub fn decision(&self) -> Option<Decision> {
        self.app.ui::<TableAdapter>().get_decision().row_data(0)
    }

    /// Draws the window with the usual text and with the largest, if the pictures are to be kept.
    pub fn keep_both(&self, name: &str) {
        if std::env::var_os("TYCOON_SHOTS").is_some() {
            for (size, suffix) in [(TextSize::Largest, "-largest"), (TextSize::Normal, "")] {
                self.app.prefer(|preferences| preferences.text_size = size);
                self.settle();
                self.shot(&format!("{name}{suffix}"));
            }
        }
    }

    /// Draws the window, checks that something was drawn, and keeps the picture as `NAME.png` if
    /// `TYCOON_SHOTS` names a folder.
    pub fn shot(&self, name: &str) {
        let pixels = self.app.window.window().take_snapshot().unwrap();
        let colours: std::collections::HashSet<_> = pixels.as_slice().iter().step_by(97).collect();
        assert!(colours.len() > 20, "{name} is blank");
        let Some(folder) = std::env::var_os("TYCOON_SHOTS") else { return };
        std::fs::create_dir_all(&folder).unwrap();
        let file = std::fs::File::create(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        let mut encoder =
            png::Encoder::new(std::io::BufWriter::new(file), pixels.width(), pixels.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let bytes: Vec<_> =
            pixels.as_slice().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    }
}
