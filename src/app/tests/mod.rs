//! The window, driven with no display: controls are found by their accessible labels and clicked.

#[cfg(unix)]
mod bots;
mod boards;
mod bunco;
mod decisions;
mod editions;
mod gallery;
mod harness;
mod machine;
mod preferences;
mod lab;
mod saves;
mod table;
mod whole_game;
