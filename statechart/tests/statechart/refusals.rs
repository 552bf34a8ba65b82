//! A text that is no chart, or is past a limit, gets its line and the cause.

use statechart::{Chart, limits};

use crate::texts::{mermaid, plant_uml, read, scxml};

fn check(cases: impl IntoIterator<Item = (String, usize, &'static str)>) {
    for (text, line, cause) in cases {
        let error = text.parse::<Chart>().map(drop).expect_err(cause);
        assert!(error.line.0 == line && error.cause.contains(cause), "{error}, for {cause}");
    }
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_mistake_is_told_with_its_line() {
    check([
        (String::new(), 1, "it is empty"),
        ("\nflowchart TD".to_owned(), 2, "it begins “flowchart TD”"),
        (mermaid(""), 1, "no states"),
        (mermaid("A ¶ A -> B"), 3, "Mermaid's arrow is “-->”"),
        (mermaid("A —> B"), 2, "An arrow is “-->”"),
        (mermaid("\x1b[2J"), 2, "“\u{fffd}[2J” is not a state"),
        (mermaid("A --> B --> C"), 2, "a line of its own"),
        (mermaid("A --> In jail: go"), 2, "a name has no spaces"),
        (mermaid("A --> B: go [x"), 2, "needs a “]”"),
        (mermaid("state A { ¶ B"), 2, "never closed"),
        (mermaid("A ¶ }"), 3, "closes no state"),
        (mermaid("state A { [*] --> C } ¶ state B { [*] --> C }"), 3, "a name of its own"),
        (plant_uml("A ¶ note left of A ¶ B"), 3, "“end note”"),
        (scxml("<state id='a'/> ¶ <state id='a'/>"), 3, "used on line 2 too"),
        (scxml("<state> ¶ <transition target='b'/></state>"), 3, "no state has the id “b”"),
        (
            scxml("<state id='a'/><state id='b'> ¶ <transition target='a b'/></state>"),
            3,
            "different region",
        ),
        (scxml("<state> ¶ </final>"), 3, "not well-formed"),
    ]);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let events = "e ".repeat(limits::TRANSITIONS);
    let guard = "g".repeat(limits::WORDS);
    let entities = "<!DOCTYPE scxml [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]>";
    check([
        (mermaid(&"%".repeat(limits::BYTES)), 1, "bytes"),
        (mermaid(&numbered(limits::STATES + 1, |it| format!("s{it}"))), 2002, "2000 states"),
        (mermaid(&"A --> A\n".repeat(limits::TRANSITIONS + 1)), 10_002, "10000 arrows"),
        (mermaid(&numbered(9_000, |it| format!("state s{it} {{"))), 52, "50 states one inside"),
        (plant_uml(&("a.".repeat(900) + "a")), 2, "50 states one inside"),
        (scxml(&"<state>".repeat(100_000)), 2, "50 states one inside"),
        (mermaid(&format!("A --> B: [{guard}g]")), 2, "2000 characters"),
        (mermaid(&"A: entry / more\n".repeat(9_000)), 335, "2000 characters"),
        (mermaid(&format!("class {}", ";".repeat(1 << 20))), 2, "characters on a line"),
        (
            scxml(&format!("<state><transition event='{events}' cond='{guard}'/></state>")),
            2,
            "bytes of labels",
        ),
        (format!("{entities}{}", scxml("<state id='&b;'/>")), 2, "not well-formed"),
    ]);
}

#[test]
fn a_thicket_of_arrows_is_not_drawn() {
    let arrows = numbered(400, |it| format!("s{it} --> s{}: next\ns{it} --> s0: reset", it + 1));
    let refusal = read(&mermaid(&arrows)).diagram(&[]).map(drop).unwrap_err();
    assert!(refusal.to_string().contains("past the limit of 25000 rows"), "{refusal}");
}

/// A test's thread has a stack of 2 MB.
#[test]
fn the_deepest_chart_is_read_linted_and_drawn() {
    let depth = limits::DEPTH - 1;
    let open = numbered(depth, |it| format!("[*] --> s{it}\nstate s{it} {{"));
    let chart = read(&mermaid(&format!("{open}[*] --> z\nz --> s0: up\n{}", "}\n".repeat(depth))));
    assert_eq!(chart.lint(), []);
    assert_eq!(chart.diagram(&[]).unwrap().shapes.len(), limits::DEPTH);
}
