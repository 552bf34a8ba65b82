//! Words, spelled so that Mermaid and PlantUML take them for nothing else.

use crate::Trigger;
use crate::label::{Label, triggers};
use crate::read::{Compartment, Dialect};

/// Text that stays text in Mermaid: whatever might be taken for syntax or HTML is an entity code.
pub fn mermaid_text(text: &str) -> String {
    escape(text, |c| format!("#{};", u32::from(c)))
}

fn escape(text: &str, code: fn(char) -> String) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ,.-/[]()?!'’“”£→".contains(c);
    let spell = |c: char| match c {
        _ if is_plain(c) => c.to_string(),
        _ if c.is_control() => " ".to_owned(),
        _ => code(c),
    };
    // Doubled or paired, these are markup, comments or links.
    let pairs = ["--", "//", "[[", "/'", "'/", ".."];
    let coded =
        |text: String, pair: &&str| text.replace(pair, &pair.chars().map(code).collect::<String>());
    let mut text = pairs.iter().fold(text.chars().map(spell).collect(), coded);
    // Wherever these stand, they are taken for a statement.
    for phrase in
        ["direction tb", "direction bt", "direction lr", "direction rl", "end note", "endnote"]
    {
        let places: Vec<_> =
            text.to_ascii_lowercase().rmatch_indices(phrase).map(|(at, _)| at + 1).collect();
        places
            .into_iter()
            .for_each(|at| text.replace_range(at..=at, &code(text.as_bytes()[at].into())));
    }
    text
}

impl Dialect {
    pub(super) fn text(self, text: &str) -> String {
        match self {
            Self::Mermaid => mermaid_text(text),
            Self::PlantUml => escape(text, |c| format!("<U+{:04X}>", u32::from(c))),
        }
    }

    /// What goes between the quotes of `state "…" as name`.
    pub(super) fn heading(self, heading: &str) -> String {
        match (heading.trim_matches(['[', ']', '(', ')']), self) {
            _ if heading.is_empty() => " ".to_owned(),
            // Spelled plainly, it would be a history.
            ("H", Self::Mermaid) => heading.replace('H', "#72;"),
            ("H", Self::PlantUml) => heading.replace('H', "<U+0048>"),
            _ => self.text(heading),
        }
    }
}

/// An event, in quotes if it would otherwise be read as something else.
pub(super) fn spelled(event: &str) -> String {
    let read = Label::read(event).map(|label| triggers(&label.trigger));
    match read {
        Some(read) if read == [Trigger::Event(event.to_owned())] => event.to_owned(),
        _ => format!("\"{event}\""),
    }
}

/// The same in a state's box, where more is read as something else.
pub(super) fn in_box(event: &str) -> String {
    match Compartment::read(&format!("{event} /")) {
        Compartment::Internal(_) => spelled(event),
        _ => format!("\"{event}\""),
    }
}
