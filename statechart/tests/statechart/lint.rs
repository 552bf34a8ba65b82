//! Each kind of mistake is found at its line, and a sound chart has none.

use crate::texts::{mermaid, read};

#[test]
fn findings_have_their_lines_and_kinds() {
    let regions =
        "[*] --> P ¶ Y --> P: e ¶ Z --> P: e ¶ state P { ¶ [*] --> A ¶ -- ¶ [*] --> B ¶ }";
    let choice = "[*] --> A ¶ A --> c: e ¶ state c <<choice>>";
    for (lines, expected) in [
        ("[*] --> A ¶ A --> B: e [x] ¶ A --> A: e ¶ B --> [*]", ""),
        ("[*] --> A ¶ state A { [*] --> B } ¶ A --> A: e", ""),
        ("A --> A: e", "2 no-initial"),
        ("[*] --> A ¶ state A { B --> B: e }", "2 no-initial"),
        ("[*] --> B ¶ state A { B } ¶ B --> B: e", ""),
        ("[*] --> A ¶ A --> A: e ¶ B --> A: e", "4 unreachable"),
        ("[*] --> A ¶ A --> B: e", "3 dead-end"),
        ("[*] --> A ¶ A --> A: e ¶ A --> [*]: e.f", "4 conflict"),
        ("[*] --> A ¶ A --> A: e [x] ¶ A --> [*]: e [x]", "4 conflict"),
        ("[*] --> A ¶ A --> A: e ¶ A --> [*]", "4 conflict"),
        (&format!("{regions} ¶ A --> Y: e ¶ B --> Z: e"), "11 conflict"),
        (&format!("{regions} ¶ A --> Y: e ¶ B --> Z: f"), ""),
        (&format!("{choice} ¶ c --> A: [x] ¶ c --> [*]: [else]"), ""),
        (&format!("{choice} ¶ c --> A: [x]"), "3 bad-choice"),
        (&format!("{choice} ¶ c --> A ¶ c --> [*]: [x]"), "3 bad-choice"),
        (&format!("{choice} ¶ c --> A: [x] ¶ c --> [*]: [x]"), "3 bad-choice"),
        ("[*] --> A ¶ A --> B ¶ B --> A", "4 loop"),
        ("[*] --> Locked ¶ Locked --> Lokced: e", "3 misspelling, 3 dead-end"),
        ("[*] --> A ¶ A --> B: insert ¶ B --> C: insert ¶ C --> A: insret", "5 misspelling"),
        ("[*] --> Try1 ¶ Try1 --> Try2: e ¶ Try2 --> [*]", ""),
    ] {
        let findings = read(&mermaid(lines)).lint();
        let found: Vec<_> = findings.iter().map(|it| format!("{} {}", it.line, it.kind)).collect();
        assert_eq!(found.join(", "), expected, "{lines}");
    }
}

#[test]
fn a_finding_names_its_state_and_says_how_to_mend_it() {
    let chart = read(&mermaid("[*] --> A ¶ A --> B: e"));
    let finding = &chart.lint()[0];
    assert_eq!(finding.part.map(|it| chart.state_of(it)), chart.state_named("B"));
    let mending =
        "Nothing leaves B. Draw an arrow from it, or make it a final state with “B --> [*]”.";
    assert_eq!(finding.message, mending);
}
