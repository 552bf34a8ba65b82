//! SCXML's executable content, as the words of an effect.

use super::limits;
use super::scxml::Reader;
use super::xml::Element;
use crate::export::scxml::AFTER_EFFECT;
use crate::guard::Test;
use crate::label::{Deed, deeds, tidy, unwrapped};
use crate::lint::Kind;

/// What one element of it comes to.
enum Content {
    Words(String),
    Event(String),
    /// This error is raised, and the rest of the block is left undone.
    Failure(&'static str),
}

/// The `if (…) ` that goes before it, if any, and the thing itself.
type Step = (String, Content);

fn written(steps: &[Step], spell: fn(&str) -> String) -> String {
    let step = |(condition, content): &Step| match content {
        Content::Words(words) => format!("{condition}{}", spell(words)),
        Content::Event(words) => format!("{condition}{words}"),
        Content::Failure(error) => format!("{condition}raise({error})"),
    };
    steps.iter().map(step).collect::<Vec<_>>().join("; ")
}

impl<'a> Reader<'a> {
    /// Names an element that is not honoured, and says why.
    pub fn pass_over(&mut self, element: &Element) {
        let why = match element.name.as_str() {
            "datamodel" | "assign" | "script" | "if" | "foreach" | "donedata" | "param"
            | "content" => {
                "there is no data model. Say it with states, or with a guard, which is a switch"
            }
            "invoke" => "no other program is started. Send its events by hand",
            "cancel" => "a timer is an event that is sent by hand. Leave it unsent",
            "send" => "only a named event can be sent, to this chart. Send its answer by hand",
            _ => "SCXML has no such element in this place. Correct it or delete it",
        };
        let message = format!("<{:.60}> is not honoured: {why}.", element.name);
        self.draft.note(element.line, Kind::Unsupported, message);
    }

    pub fn effect(&mut self, element: &'a Element) -> Option<String> {
        let mut steps = Vec::new();
        self.add_steps(element, Vec::new(), &mut steps);
        // What is logged must neither hide an event nor pass for one.
        let whole = written(&steps, str::to_owned);
        let plain = written(&steps, |words| words.replace(['(', ')', '"', '^'], " "));
        let is_event = |deed: &Deed<'_>| !matches!(deed, Deed::Words(_));
        let is_safe = deeds(&whole).filter(is_event).eq(deeds(&plain).filter(is_event));
        tidy(if is_safe { &whole } else { &plain })
    }

    fn add_steps(&mut self, block: &'a Element, mut tests: Vec<String>, steps: &mut Vec<Step>) {
        let test = |it: &Element| it.get("cond").map(|it| format!("({it})"));
        for element in self.inside(block) {
            match element.name.as_str() {
                // The effect is too long already, and will be refused.
                _ if steps.len() > limits::WORDS => return,
                "if" if self.is_decidable(element, &tests) => {
                    self.add_steps(
                        element,
                        tests.iter().cloned().chain(test(element)).collect(),
                        steps,
                    );
                }
                "elseif" | "else" if block.name == "if" => {
                    tests.last_mut().into_iter().for_each(|earlier| earlier.insert(0, '!'));
                    tests.extend(test(element));
                }
                _ => {
                    let Some(content) = self.content(element) else { continue };
                    let has_failed = matches!(content, Content::Failure(_));
                    let all = tidy(unwrapped(&tests.join(" && "), '(', ')'));
                    steps.push((all.map(|it| format!("if ({it}) ")).unwrap_or_default(), content));
                    if has_failed {
                        return;
                    }
                }
            }
        }
    }

    /// Whether an `<if>` asks only which states are active, in few enough words to repeat.
    fn is_decidable(&self, element: &Element, around: &[String]) -> bool {
        let branches = element.children.iter().filter(|it| it.name.starts_with("else"));
        let conditions = branches.map(|it| it.get("cond").unwrap_or("true"));
        let mut length: usize = around.iter().map(String::len).sum();
        conditions.chain([element.get("cond").unwrap_or_default()]).all(|words| {
            length += words.len();
            length <= limits::WORDS && Test::read(words, &|id| self.state(id)).switches().is_empty()
        })
    }

    fn content(&mut self, element: &'a Element) -> Option<Content> {
        let is_timed = element.get("delay").or(element.get("delayexpr")).is_some();
        let is_ours = element.get("type").is_none_or(|it| it.to_lowercase().contains("scxml"));
        let is_computed = ["targetexpr", "typeexpr"].iter().any(|it| element.get(it).is_some());
        let is_declared = self.is_declared;
        let mut passing_over = |content| {
            self.pass_over(element);
            content
        };
        let content = match (element.name.as_str(), element.get("event"), element.get("target")) {
            ("log", ..) => Content::Words(element.get("label").or(element.get("expr"))?.to_owned()),
            ("raise", Some(event), _) if event.starts_with(AFTER_EFFECT) && is_declared => {
                return None;
            }
            ("raise", Some(event), _) => Content::Event(format!("raise({event})")),
            ("send", ..) if is_computed => passing_over(None)?,
            ("send", ..) if !is_ours => passing_over(Some(Content::Failure("error.execution")))?,
            ("send", Some(event), None | Some("#_internal")) if is_timed => {
                Content::Words(format!("set the timer {event}"))
            }
            ("send", Some(event), Some("#_internal")) => Content::Event(format!("raise({event})")),
            ("send", Some(event), None) => Content::Event(format!("queue({event})")),
            ("send", _, Some(target)) if target.starts_with("#_scxml_") => {
                passing_over(Some(Content::Failure("error.communication")))?
            }
            // A parent or an invoked chart would have heard it, and this one goes on.
            ("send", _, Some(target)) if !target.starts_with("#_") => {
                passing_over(Some(Content::Failure("error.execution")))?
            }
            _ => passing_over(None)?,
        };
        self.inside(element).for_each(|data| self.pass_over(data));
        Some(content)
    }
}
