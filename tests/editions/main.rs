//! Editions: the built-in ones, and reading and writing spreadsheets.

mod answers;
mod built_in;
mod bundle;
mod cases;
mod command;
mod currency;
mod export;
mod foreign;
mod formats;
mod layout;
mod limits;
mod meaning;
mod messages;
mod play;
mod real;
mod support;
mod unused;
mod wording;
mod workbooks;
