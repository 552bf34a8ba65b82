//! What each language's statements come to.

use crate::texts::{mermaid, outline, plant_uml, read, scxml};

/// Each text is this chart, and has nothing that is not honoured.
fn check(language: fn(&str) -> String, cases: &[(&str, &str)]) {
    for (lines, expected) in cases {
        let chart = read(&language(lines));
        assert_eq!(outline(&chart), *expected, "{lines}");
        assert_eq!(chart.unhonoured().next(), None, "{lines}");
    }
}

#[test]
fn labels_have_triggers_guards_and_effects() {
    for (label, expected) in [
        ("go [ok] / beep", &["go [ok] / beep"][..]),
        ("go[a[0] > 1]/x; y", &["go [a[0] > 1] / x; y"]),
        ("pay, use card, or roll() / move", &["pay / move", "use card / move", "roll / move"]),
        ("after(1, s) ^tick", &["after(1, s) / ^tick"]),
        ("\"yes, or no\"", &["yes, or no"]),
        ("if n < 0", &["[n < 0]"]),
        ("when hot", &["when (hot)"]),
        ("**go**<br/>on\\n#quot;now#quot; &amp; <i>then</i>", &["go on \"now\" & then"]),
    ] {
        let arrows: String = expected.iter().map(|it| format!("; A → B: {it}")).collect();
        check(mermaid, &[(&format!("A --> B : {label}"), &format!("A B{arrows}"))]);
    }
}

#[test]
fn what_mermaid_and_plant_uml_share() {
    let cases = [
        ("[*] --> A ¶ A --> B: x ¶ B --> [*]", "A B!; A → B: x"),
        ("A --> [*]: x", "A final!; A → final: x"),
        ("state A { ¶ [*] --> B ¶ } ¶ state B ¶ { ¶ C ¶ }", "A{B{C}}"),
        ("state A { [*] --> B } ¶ B --> C: x", "A{B} C; B → C: x"),
        ("[*] --> A ¶ state B { ¶ [*] --> C ¶ C --> A: x ¶ }", "A B{C}; C → A: x"),
        ("A --> B: in ¶ state B { ¶ C --> A: out ¶ }", "A B{C}; A → B: in; C → A: out"),
        ("state P { ¶ [*] --> A ¶ -- ¶ state B { ¶ C ¶ } ¶ }", "P||{P_region1{A} B{C}}"),
        (
            "state c <<choice>> ¶ c --> A: hot, or dry ¶ c --> B: else",
            "c? A B; c → A: [hot, or dry]; c → B: [else]",
        ),
        ("[*] --> A: [x] ¶ [*] --> B: [y]", "A choice? B; choice → A: [x]; choice → B: [y]"),
        (
            "state A { ¶ B ¶ state \"H*\" as h ¶ } ¶ C --> A[H]: x",
            "A{B h(H*) A_history(H)} C; C → A_history: x",
        ),
        (
            "state f <<fork>> ¶ state j <<join>> ¶ A --> f: go ¶ f --> B ¶ f --> C ¶ B --> j ¶ C --> j: c ¶ j --> A",
            "branches||{region1{B} region2{C ready}} A; B, ready → A; C → ready: c; A → B, C: go",
        ),
        ("A: entry/ on ¶ A: exit: off ¶ A: entry / hum", "A<entry on; hum><exit off>"),
        (
            "A: tick/ count ¶ A: coin[ok]/add ¶ A: read and/or write ¶ A: do / spin",
            "A; A: tick / count; A: coin [ok] / add",
        ),
        (
            "state --> note: x ¶ note --> class: y",
            "state note class; state → note: x; note → class: y",
        ),
        ("title: Lamp ¶ A ¶ note left of A: B --> C ¶ note right of A ¶ B --> C ¶ end note", "A"),
    ];
    check(mermaid, &cases);
    check(plant_uml, &cases);
}

#[test]
fn mermaid_s_own() {
    check(
        mermaid,
        &[
            ("A --> B: x; B --> A: y; %% C --> D", "A B; A → B: x; B → A: y"),
            ("A --> B: x ¶ state C { ¶ B --> D: y ¶ }", "A C{B D}; A → B: x; B → D: y"),
            (
                "direction LR ¶ classDef hot fill:#f00; ¶ A:::hot ¶ class A hot ¶ style A color:red",
                "A",
            ),
            (
                "accTitle: a ¶ accDescr { ¶ B --> C ¶ } ¶ click A href \"b\" ¶ state A [[choice]]",
                "A?",
            ),
            (
                "note right of A ¶ entry / on ¶ x / y ¶ end note ¶ state A { ¶ B ¶ }",
                "A<entry on>{B}; A: x / y",
            ),
        ],
    );
}

#[test]
fn plant_uml_s_own() {
    check(
        plant_uml,
        &[
            ("A -up[#red]-> B: x ¶ A <-- B: y ¶ B -[hidden]> C", "A B C; A → B: x; B → A: y"),
            ("' A ¶ B /' C ¶ D '/ ¶ B -> B: x \\ ¶ [y]", "B; B → B: x [y]"),
            ("state A as \"Long\" #pink;line:red { ¶ B ¶ || ¶ C ¶ }", "A||{B C}"),
            ("A.B -> A.C: x", "A{B C}; B → C: x"),
            ("state s <<start>> ¶ s -> A ¶ A -> z <<end>>: x", "A z!; A → z: x"),
            (
                "skinparam state { ¶ X y ¶ } ¶ <style> ¶ a { ¶ } ¶ </style> ¶ legend top ¶ B ¶ endlegend ¶ A",
                "A",
            ),
            (
                "frame f { ¶ A ¶ } ¶ note \"hi\" as N ¶ N .. A ¶ A -> A: press N",
                "A; A → A: press N",
            ),
            ("A: enter / {\\nx();\\n}", "A<entry { x(); }>"),
        ],
    );
}

#[test]
fn scxml_s_own() {
    check(
        scxml,
        &[
            (
                "<state id='a'><transition event='x y' cond='n &lt; 2'/></state>",
                "a; a: x [n < 2]; a: y [n < 2]",
            ),
            ("<state id='a' xmlns:e='urn:e'><e:state id='b'/><!-- <state/> --></state>", "a"),
            (
                "<final id='a'><onentry><log label='hi'/><raise event='x'/><send event='y'/><send event='z' delay='1s'/></onentry></final>",
                "a<entry hi; raise(x); queue(y); set the timer z>!",
            ),
            ("<state id='a'><onexit><log label='raise(x)'/></onexit></state>", "a<exit raise x>"),
        ],
    );
}

#[test]
fn a_diagram_is_found_however_it_is_saved_and_keeps_its_lines() {
    for (text, line) in [
        ("\u{feff}stateDiagram\r\n\r\n\tA --> B\r\n", 3),
        ("---\ntitle: T\n---\n%%{init: {\n}}%%\nstateDiagram-v2\nA --> B", 7),
        (
            "# Mine\n```plantuml\n@startuml\nX -> Y\n@enduml\n```\n> ```mermaid\n> stateDiagram-v2\n> A --> B\n> ```",
            9,
        ),
        ("Mine:\n\n~~~plantuml\nstate A\nA -> B\n~~~", 5),
        ("<pre class='mermaid'>\nstateDiagram-v2\nA --> B\n</pre>", 3),
        (
            "<?xml version='1.0'?>\n<scxml><state id='A'>\n<transition target='B'/></state><state id='B'/></scxml>",
            3,
        ),
    ] {
        let chart = read(text);
        let lines: Vec<_> = chart.transitions().map(|(_, it)| it.line.0).collect();
        assert_eq!((outline(&chart).as_str(), lines), ("A B; A → B", vec![line]), "{text}");
    }
}

#[test]
fn what_is_not_honoured_is_named_with_its_line() {
    for (text, words) in [
        (plant_uml("A ¶ !include more.puml"), "only what this file itself draws"),
        (plant_uml("A ¶ A: x / defer"), "cannot be deferred"),
        (plant_uml("A ¶ A -> [H]"), "no states to remember"),
        (plant_uml("A ¶ state f <<fork>>"), "leads nowhere"),
        (plant_uml("A ¶ state z <<end>> ¶ z -> A"), "Nothing can leave a final state"),
        (plant_uml("state A { ¶ state z <<terminate>> ¶ }"), "ends only the state"),
        (mermaid("A ¶ stateDiagram-v2 ¶ B"), "Only the first diagram"),
        (scxml("<state id='a'> ¶ <invoke src='b'/></state>"), "<invoke> is not honoured"),
        (
            scxml("<state id='a'><onexit> ¶ <if cond='n'><raise event='x'/></if></onexit></state>"),
            "no data model",
        ),
    ] {
        let chart = read(&text);
        let found: Vec<_> = chart.unhonoured().collect();
        assert!(
            matches!(found[..], [it] if it.line.0 == 3 && it.message.contains(words)),
            "{found:?}"
        );
    }
}
