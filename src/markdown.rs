//! The pages of `docs/` that the program shows, read as blocks of plain text.
//!
//! `build.rs` uses this file too, so it names nothing else in the crate.

use std::mem::take;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// What follows a `#` or `##` heading, up to the next.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Block {
    /// A paragraph or a lesser heading, on one line.
    Paragraph(String),
    List(Vec<String>),
    /// Its rows, the headings first.
    Table(Vec<Vec<String>>),
    /// A fenced block's language, and its lines.
    Code(String, String),
}

/// A page's sections. Emphasis and links leave their words; pictures and HTML leave nothing.
pub(crate) fn sections(page: &str) -> Vec<Section> {
    let mut events = Parser::new_ext(page, Options::ENABLE_TABLES);
    let mut sections = Vec::new();
    while let Some(event) = events.next() {
        let Event::Start(tag) = event else { continue };
        let mut rows = contents(&mut events);
        let block = match tag {
            Tag::Heading { level, .. } if level <= HeadingLevel::H2 => {
                sections.push(Section { title: rows.concat().concat(), blocks: Vec::new() });
                continue;
            }
            _ if rows.is_empty() => continue,
            Tag::Table(_) => Block::Table(rows),
            Tag::List(_) => Block::List(rows.remove(0)),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
                Block::Code(language.into_string(), rows.concat().concat())
            }
            _ => Block::Paragraph(rows.concat().concat()),
        };
        if let Some(section) = sections.last_mut() {
            section.blocks.push(block);
        }
    }
    sections
}

/// The text up to the end of the element that has just begun, by row and by cell or item.
fn contents(events: &mut Parser<'_>) -> Vec<Vec<String>> {
    let (mut rows, mut row, mut text, mut depth) = (Vec::new(), Vec::new(), String::new(), 0);
    while let Some(event) = events.next() {
        match event {
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::Start(Tag::Image { .. }) => drop(contents(events)),
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(tag) => {
                depth -= 1;
                match tag {
                    TagEnd::TableCell | TagEnd::Item => row.push(take(&mut text)),
                    TagEnd::TableHead | TagEnd::TableRow => rows.push(take(&mut row)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    row.extend(Some(text).filter(|text| !text.is_empty()));
    rows.extend(Some(row).filter(|row| !row.is_empty()));
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_read_as_its_words_whatever_ends_its_lines() {
        let page = "# The *title*\n\n![a picture](a.svg)\n\nTwo `2 * 3`\n[lines](b.md).\n\n\
                    <details>\n\n## Next\n- one\n- **two**\n\n```scenario\n## a\n\nb\n```\n\
                    | id | rule |\n|---|---|\n| A-1 | this \\| that |\n";
        let pair = |first: &str, second: &str| vec![first.to_owned(), second.to_owned()];
        let first = vec![Block::Paragraph("Two 2 * 3 lines.".into())];
        let second = vec![
            Block::List(pair("one", "two")),
            Block::Code("scenario".into(), "## a\n\nb\n".into()),
            Block::Table(vec![pair("id", "rule"), pair("A-1", "this | that")]),
        ];
        let expected = [("The title", first), ("Next", second)]
            .map(|(title, blocks)| Section { title: title.into(), blocks });
        assert_eq!(sections(page), expected);
        assert_eq!(sections(&page.replace('\n', "\r\n")), expected);
    }
}
