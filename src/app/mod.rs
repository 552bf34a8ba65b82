//! The window. Each screen has an adapter here, which fills its Slint global and answers its
//! callbacks. No rule lives in any of them: a button is enabled because the machine would take it.

mod backdrop;
mod background;
mod board;
mod bunco;
mod claims;
mod coach;
mod deed;
mod display;
mod editions;
mod errand;
mod fonts;
mod forecast;
mod form;
mod friends;
mod inquiry;
mod lab;
mod looks;
mod machine;
mod models;
mod navigation;
mod options;
mod paths;
mod picture;
mod play;
mod preferences;
mod records;
mod result;
mod rule_sets;
mod rules;
mod saves;
mod settings;
mod setup;
mod sound;
mod studio;
#[cfg(test)]
mod tests;
mod title;
mod workbench;
mod worth;

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use property_tycoon_ui as ui;
use slint::ComponentHandle;

use crate::dice::Seed;
use crate::edition::sheet::Loaded;
use crate::table::Plan;
use crate::text::plain;
pub(crate) use editions::Data;
use play::Session;
use preferences::Preferences;
use sound::Speaker;

/// What the command line asks of the window.
pub(crate) struct Launch {
    pub edition: Loaded,
    pub data: Data,
    /// The seed of the first game. Without one, each game's comes from the system.
    pub seed: Option<Seed>,
    /// Where settings and saved games are kept, if there is anywhere.
    pub folder: Option<PathBuf>,
    /// The one address that play across machines may use, if it is to be kept to one.
    pub listen: Option<std::net::SocketAddr>,
}

/// Opens the window, on a file if one is given, and returns when it is closed.
pub(crate) fn run(launch: Launch, file: Option<&Path>) -> Result<(), Box<dyn Error>> {
    // A file that cannot be used is refused before there is a window.
    let diagram = file.map(workbench::Source::if_diagram).transpose()?.flatten();
    let file = file.filter(|_| diagram.is_none());
    let scenario = file.map(|file| machine::open_scenario(file, &launch.edition.edition));
    let scenario = scenario.transpose()?.flatten();
    let file = file.filter(|_| scenario.is_none());
    let saved = file.map(|file| saves::open(launch.folder.as_deref(), file)).transpose()?;
    display::show(|| {
        let app = App::new(launch)?;
        if app.folder.is_none() {
            app.notify("There is no data folder, so games are kept only by Save as.");
        }
        if let Some(saved) = saved {
            app.resume(saved);
        }
        if let Some(scenario) = scenario {
            app.study(scenario);
        }
        if let Some(diagram) = diagram {
            workbench::open(&app, diagram);
        }
        Ok(app)
    })
}

/// Everything behind the window.
struct App {
    /// For callbacks and timers, which must not keep the window alive.
    me: Weak<Self>,
    window: ui::MainWindow,
    /// Where settings and saved games are kept.
    folder: Option<PathBuf>,
    edition: RefCell<Loaded>,
    editions: editions::Editions,
    studio: studio::Studio,
    forms: form::Forms,
    looks: looks::Looks,
    next_seed: Cell<Option<Seed>>,
    preferences: RefCell<Preferences>,
    settings_file: preferences::SettingsFile,
    navigation: navigation::Navigation,
    saves: saves::Saves,
    machine: RefCell<machine::MachineView>,
    workbench: workbench::Workbench,
    sight: picture::Sight,
    claims: claims::Claims,
    coach: coach::Coach,
    records: records::RecordsScreen,
    forecast: forecast::Forecast,
    friends: friends::Friends,
    speaker: Speaker,
    bunco: bunco::Bunco,
    /// What the set-up screen shows.
    plan: RefCell<Plan>,
    session: RefCell<Option<Session>>,
    lab: RefCell<lab::Lab>,
    /// Whether the player has closed the window, having been asked about anything unsaved.
    has_quit: Cell<bool>,
}

impl App {
    fn new(launch: Launch) -> Result<Rc<Self>, slint::PlatformError> {
        let window = ui::MainWindow::new()?;
        fonts::fall_back_on_our_own();
        let (preferences, trouble) = Preferences::load(launch.folder.as_deref());
        let app = Rc::new_cyclic(|me| Self {
            me: me.clone(),
            window,
            folder: launch.folder,
            edition: RefCell::new(launch.edition),
            editions: editions::Editions::default(),
            studio: studio::Studio::default(),
            forms: form::Forms::default(),
            looks: looks::Looks::default(),
            next_seed: Cell::new(launch.seed),
            plan: RefCell::new(preferences.last_plan().unwrap_or_else(setup::quick_plan)),
            settings_file: preferences::SettingsFile::new(&preferences, trouble.is_some()),
            preferences: RefCell::new(preferences),
            navigation: navigation::Navigation::default(),
            saves: saves::Saves::default(),
            machine: RefCell::default(),
            workbench: workbench::Workbench::default(),
            sight: picture::Sight::default(),
            claims: claims::Claims::default(),
            coach: coach::Coach::default(),
            records: records::RecordsScreen::default(),
            forecast: forecast::Forecast::default(),
            friends: friends::Friends::default(),
            speaker: Speaker::default(),
            bunco: bunco::Bunco::default(),
            session: RefCell::new(None),
            lab: RefCell::default(),
            has_quit: Cell::new(false),
        });
        backdrop::connect(&app);
        bunco::connect(&app);
        claims::connect(&app);
        coach::connect(&app);
        form::connect(&app);
        friends::connect(&app, launch.listen);
        lab::connect(&app);
        editions::connect(&app, &launch.data);
        machine::connect(&app);
        navigation::connect(&app);
        picture::connect(&app);
        play::connect(&app);
        records::connect(&app);
        result::connect(&app);
        rule_sets::connect(&app);
        saves::connect(&app);
        settings::connect(&app);
        setup::connect(&app);
        studio::connect(&app);
        title::connect(&app);
        workbench::connect(&app);
        app.window.global::<ui::AboutAdapter>().set_version(env!("CARGO_PKG_VERSION").into());
        trouble.inspect(|trouble| app.notify(trouble));
        Ok(app)
    }

    /// What is left to do once the window has gone, however it went.
    fn wind_up(&self) {
        friends::leave(self);
        studio::enter(self, None);
        self.store_preferences();
        for rescued in workbench::rescue(self, &saves::refuges()) {
            match rescued {
                Ok(file) => {
                    eprintln!("A diagram could not be kept as usual, so it is in {file:?}.")
                }
                Err(text) => eprintln!("error: this diagram is not saved.\n{}", plain(text)),
            }
        }
        if self.has_quit.get() {
            return;
        }
        for rescued in self.rescue(&saves::refuges()) {
            match rescued {
                Ok(file) => eprintln!("The game could not save itself, so it is in {file:?}."),
                Err(loss) => eprintln!("error: the game is not saved. {}", plain(loss)),
            }
        }
    }

    /// One of the window's globals.
    fn ui<'a, G: slint::Global<'a, ui::MainWindow>>(&'a self) -> G {
        self.window.global()
    }

    /// A callback or timer action that runs only while the window is there.
    fn handler(&self, action: impl Fn(&Self) + 'static) -> impl Fn() + 'static {
        let handler = self.handler1(move |app, ()| action(app));
        move || handler(())
    }

    /// The same, with one argument.
    fn handler1<A: 'static>(&self, action: impl Fn(&Self, A) + 'static) -> impl Fn(A) + 'static {
        let me = self.me.clone();
        move |argument| {
            if let Some(app) = me.upgrade() {
                action(&app, argument);
            }
        }
    }

    /// The same, with two.
    fn handler2<A: 'static, B: 'static>(
        &self,
        action: impl Fn(&Self, A, B) + 'static,
    ) -> impl Fn(A, B) + 'static {
        let handler = self.handler1(move |app, (first, second)| action(app, first, second));
        move |first, second| handler((first, second))
    }

    /// Shows a message across the top of any screen, until it is dismissed.
    fn notify(&self, message: impl std::fmt::Display) {
        self.ui::<ui::Shell>().set_notice(plain(message).into());
    }

    /// The seed for a new game. Those after a given one follow from it.
    fn take_seed(&self) -> Seed {
        let given = self.next_seed.get();
        self.next_seed.set(given.map(|seed| seed.part(u64::MAX)));
        given.unwrap_or_else(Seed::from_system)
    }
}
