//! The window, driven with no display: controls are found by their accessible labels and clicked.

mod bunco;
mod gallery;
mod harness;
mod saves;
mod whole_game;
