//! An XML document as a tree of elements that know their lines. Text is left out.

use quick_xml::events::{BytesStart, Event};
use quick_xml::name::ResolveResult;
use quick_xml::{NsReader, Reader, XmlVersion};

use super::ReadError;
use crate::LineNumber;

#[derive(Debug, Default)]
pub(super) struct Element {
    /// Without its prefix.
    pub name: String,
    pub namespace: Option<String>,
    pub line: LineNumber,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
}

impl Element {
    /// An attribute, by its name with any prefix, unless it is missing or blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.raw(name).map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn raw(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// The first element of this name, at any depth.
    pub fn find(&self, name: &str) -> Option<&Self> {
        let inside = || self.children.iter().find_map(|child| child.find(name));
        Some(self).filter(|it| it.name == name).or_else(inside)
    }
}

/// Whether a text is XML whose root is one of these, or is too damaged to tell.
pub(super) fn opens_with(text: &str, roots: &[&str]) -> bool {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return roots.contains(&tag.local_name().into_inner());
            }
            Ok(Event::Text(words)) if !words.trim().is_empty() => return false,
            Ok(Event::Eof) => return false,
            Ok(_) => {}
            Err(_) => return true,
        }
    }
}

pub(super) fn read(text: &str, skipped: usize) -> Result<Element, ReadError> {
    let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at as u64).collect();
    let line_at = |offset| LineNumber(skipped + 1 + ends.partition_point(|&end| end < offset));
    let mut reader = NsReader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::<Element>::new();
    loop {
        let line = line_at(reader.buffer_position());
        let damaged = |error: quick_xml::Error| {
            ReadError::new(line, format!("this is not well-formed XML: {error}"))
        };
        match reader.read_resolved_event().map_err(damaged)? {
            (namespace, Event::Start(tag)) => {
                // Executable content and an SVG's own elements add a few levels to the states'.
                ReadError::too_deep(line, open.len().saturating_sub(8))?;
                ReadError::limit(
                    line,
                    tag.attributes().with_checks(false).take(101).count(),
                    100,
                    "attributes",
                )?;
                open.push(element(&tag, namespace, line).map_err(damaged)?);
            }
            (_, Event::End(_)) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            (_, Event::Eof) => {
                let Element { name, line, .. } = open.pop().unwrap_or_default();
                return Err(ReadError::new(line, format!("this <{name}> is never closed")));
            }
            _ => {}
        }
    }
}

fn element(
    tag: &BytesStart<'_>,
    namespace: ResolveResult<'_>,
    line: LineNumber,
) -> quick_xml::Result<Element> {
    let mut attributes = Vec::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        attributes.push((attribute.key.0.to_owned(), value.into_owned()));
    }
    let namespace = match namespace {
        // Every element has a copy, so it must be short.
        ResolveResult::Bound(namespace) => Some(format!("{:.100}", namespace.0)),
        ResolveResult::Unknown(prefix) => Some(prefix),
        ResolveResult::Unbound => None,
    };
    let name = tag.local_name().into_inner().to_owned();
    Ok(Element { name, namespace, line, attributes, children: Vec::new() })
}
