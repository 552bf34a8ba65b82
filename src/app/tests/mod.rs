//! The window, driven with no display: controls are found by their accessible labels and clicked.

mod boards;
#[cfg(unix)]
mod bots;
mod bunco;
mod claims;
mod coach;
mod decisions;
mod editions;
mod evening;
mod friends;
mod gallery;
mod harness;
mod haste;
mod lab;
mod leaving;
mod machine;
mod preferences;
mod room;
mod saves;
mod studio;
mod table;
mod whole_game;
mod workbench;
