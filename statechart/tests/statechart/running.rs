//! Charts run by the W3C's algorithm.

use statechart::{Run, Stall};

use crate::texts::{mermaid, read, scxml};

/// A course is the active leaves at the start, and then each `input: leaves`. `+x` turns a switch over.
fn check(text: &str, course: &str) {
    let chart = read(text);
    let mut run = Run::start(&chart, []);
    for step in course.split("; ") {
        let (input, leaves) = step.split_once(": ").unwrap_or(("", step));
        match input.strip_prefix('+') {
            Some(switch) => run.toggle(switch),
            None if input.is_empty() => {}
            None => drop(run.fire(input)),
        }
        assert_eq!(chart.names(&run.leaves()), leaves, "at “{step}” in\n{text}");
    }
}

#[test]
fn the_innermost_arrow_wins_and_then_the_first() {
    let text =
        "[*] --> A ¶ state A { [*] --> B } ¶ A --> X: e, f ¶ B --> Y: e ¶ B --> Z: e ¶ Y --> A: e";
    check(&mermaid(text), "B; e: Y; e: B; g: B; f: X");
}

#[test]
fn an_event_matches_by_its_prefix_or_a_star() {
    let text = "[*] --> A ¶ A --> B: key ¶ B --> C: use card ¶ C --> A: *";
    check(&mermaid(text), "A; keys: A; key.up: B; use_card: C; anything: A");
}

#[test]
fn guards_are_switches_and_else_comes_last() {
    let text = "[*] --> A ¶ A --> B: e [else] ¶ A --> C: e [x && (y || not z)] ¶ B --> A: when (x) ¶ C --> A: e [false]";
    check(&mermaid(text), "A; e: B; +z: B; +x: A; +y: A; e: C; e: C");
}

#[test]
fn regions_move_together_and_are_done_together() {
    let text = "[*] --> P ¶ P --> Z ¶ state P { ¶ [*] --> A ¶ A --> B: e ¶ B --> [*] ¶ -- ¶ \
                [*] --> C ¶ C --> D: e ¶ D --> E: f [In(B)] ¶ E --> [*] ¶ }";
    check(&mermaid(text), "A, C; e: B, D; f: Z");
}

#[test]
fn a_join_waits_for_every_branch() {
    let text = "[*] --> f ¶ state f <<fork>> ¶ state j <<join>> ¶ f --> A ¶ f --> B ¶ \
                A --> A2: a ¶ B --> B2: b ¶ A2 --> j ¶ B2 --> j ¶ j --> Z";
    check(&mermaid(text), "A, B; b: A, B2; a: Z");
}

#[test]
fn history_is_shallow_or_deep_and_has_a_default() {
    let text = "[*] --> Off ¶ state On { ¶ [*] --> A ¶ state B { ¶ [*] --> B1 ¶ B1 --> B2: e ¶ } ¶ [H] --> B ¶ } ¶ \
                On --> Off: off ¶ Off --> On[H*]: deep";
    let shallow = text.replace("} ¶ On", "Off --> [H]: shallow ¶ } ¶ On");
    check(&mermaid(&shallow), "Off; shallow: B1; e: B2; off: Off; deep: B2; off: Off; shallow: B1");
    check(&mermaid(text), "Off; deep: A");
}

#[test]
fn raised_events_come_before_queued_ones() {
    let text =
        "[*] --> A ¶ A --> B: e / queue(q); raise(r); ^s ¶ B --> C: r ¶ C --> D: s ¶ D --> E: q";
    check(&mermaid(text), "A; e: E");
}

#[test]
fn only_an_external_arrow_exits_its_source() {
    let text = "[*] --> A ¶ state A { ¶ [*] --> B ¶ C ¶ } ¶ A: exit / ^left ¶ A --> Z: left ¶ \
                A --> C: in ¶ A --> C: out {external}";
    check(&mermaid(text), "B; in: C; out: Z");
}

#[test]
fn scxml_s_content_can_ask_what_is_active_and_can_fail() {
    let ask = |it: &str| {
        format!(
            "<if cond=\"In('b')\"><raise event='b'/><elseif cond=\"In('{it}')\"/><raise event='a'/><else/><raise event='c'/></if>"
        )
    };
    for (content, heard) in [
        (ask("a"), "a"),
        (ask("b"), "c"),
        ("<send event='a' target='nowhere'/><raise event='a'/>".to_owned(), "error.execution"),
        ("<send event='a' target='#_scxml_gone'/>".to_owned(), "error.communication"),
    ] {
        let text = format!(
            "<state id='a'><onentry>{content}</onentry><transition event='{heard}' target='b'/></state> ¶ \
             <state id='b'><transition event='*' target='more'/></state><final id='more'/>"
        );
        check(&scxml(&text), "b");
    }
}

#[test]
fn the_story_has_exits_then_the_effect_then_entries() {
    let chart = read(&mermaid(
        "[*] --> A ¶ state A { [*] --> B } ¶ state C { [*] --> D } ¶ B --> C: e / beep",
    ));
    let mut run = Run::start(&chart, []);
    assert!(run.fire("e"));
    let story: Vec<_> = run.story().into_iter().map(|it| it.text).collect();
    assert_eq!(story, ["e", "exit B", "exit A", "effect / beep", "enter C", "enter D"]);
}

#[test]
fn a_loop_is_reported_with_its_line() {
    for lines in ["A --> B ¶ B --> A", "A --> A: e / ^e", "A --> A: e / ^e; ^e"] {
        let chart = read(&mermaid(&format!("[*] --> A ¶ {lines}")));
        let mut run = Run::start(&chart, []);
        run.fire("e");
        assert!(matches!(run.stall(), Some(Stall::Loop { line, .. }) if line.0 == 3), "{lines}");
    }
}
