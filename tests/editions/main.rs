//! Editions: the built-in ones, and reading and writing spreadsheets.

mod built_in;
mod command;
mod export;
mod formats;
mod generated;
mod layout;
mod limits;
mod meaning;
mod messages;
mod real;
mod support;
mod wording;
