//! Editions: the built-in ones, and reading and writing spreadsheets.

mod built_in;
mod messages;
mod real;
mod support;
