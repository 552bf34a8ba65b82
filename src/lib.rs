//! Property Tycoon: a property-trading board game, run by one hierarchical statechart.
//!
//! With `default-features = false` this is the rules, the spreadsheet reader, the computer players
//! and the simulator, with no window and no command line.
//!
//! # Playing
//!
//! A [`Game`](game::Game) is pure: the dice come inside the action. It says whom it is waiting for,
//! and either takes an action whole, giving [events](game::Event), or refuses it and cites a [`Rule`].
//!
//! ```
//! use property_tycoon::Rule;
//! use property_tycoon::dice::{Generator, Seed};
//! use property_tycoon::edition::Edition;
//! use property_tycoon::game::{Action, Game, Seat, Setup};
//!
//! let mut dice = Generator::new(Seed(1));
//! let mut game = Game::new(Edition::standard(), &Setup::computers(2), &mut dice)?;
//!
//! let refusal = game.act(Seat::First, Action::Buy, &mut ()).unwrap_err();
//! assert_eq!(refusal.rule(), Rule::Buy1);
//!
//! let mut events = Vec::new();
//! game.act(Seat::First, "roll 2 3".parse()?, &mut events)?;
//! let view = game.view();
//! assert_eq!(view.edition().square(view.location(Seat::First)).name, "Brighton Station");
//!
//! // A snapshot is ready for serde, and is checked when it is restored.
//! assert_eq!(Game::restore(Edition::standard(), &game.snapshot())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Changing the board
//!
//! An [`Edition`](edition::Edition) is [read from spreadsheets](edition::sheet::load), or made from
//! a [`Draft`](edition::Draft). A [`Scenario`](notation::Scenario) is the short way to a position.
//!
//! ```
//! use property_tycoon::edition::{Edition, Money};
//! use property_tycoon::notation::Scenario;
//!
//! let mut draft = Edition::standard().draft().clone();
//! draft.starting_cash = Money::new(500);
//!
//! let income_tax: Scenario = "players boot cat \n boot roll 1 3 \n expect boot cash 300".parse()?;
//! income_tax.run(Edition::new(draft)?.into())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to go next
//!
//! | to | see |
//! |---|---|
//! | write a computer player | [`agent::Agent`], which is shown only a [`game::View`] |
//! | play thousands of games, or a tournament | [`sim`] |
//! | draw a game's statechart | [`chart::Chart`] |
//! | declare a machine of your own | [`statechart`] |
//! | play Bunco | [`bunco`] |

pub mod agent;
#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "cli")]
mod balance;
pub mod bunco;
pub mod chart;
#[cfg(feature = "cli")]
mod check;
// The hidden modules serve this package's program, tests and fuzzers, and are promised to nobody.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod competition;
#[cfg(feature = "cli")]
mod conform;
pub mod dice;
pub mod edition;
mod file;
pub mod game;
#[cfg(any(feature = "gui", test))]
mod markdown;
#[cfg(feature = "cli")]
mod marking;
#[cfg(feature = "protocol")]
#[cfg_attr(not(feature = "gui"), expect(dead_code))]
mod net;
pub mod notation;
#[cfg(feature = "gui")]
mod records;
mod rule;
#[cfg(feature = "cli")]
mod settings;
pub mod sim;
#[cfg(feature = "gui")]
mod study;
// The commands only read saves and tell what happened. It takes the window to play at a table.
#[cfg_attr(not(feature = "gui"), expect(dead_code))]
mod table;
mod text;
#[doc(hidden)]
pub mod verify;

#[cfg(all(fuzzing, feature = "protocol"))]
pub use net::exercise::hear_messages;
pub use rule::{Rule, UnknownRule};
pub use statechart;
#[cfg(fuzzing)]
pub use table::save::exercise::read_save;
