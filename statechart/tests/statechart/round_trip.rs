//! Every export reads back as the same chart.

use proptest::prelude::*;
use statechart::{Chart, Format, Run};

use crate::texts::{documents, mermaid, outline, plant_uml, read, seeded};

/// The active leaves after each event, and the actions on the way.
fn course(chart: &Chart, events: &[String], on: &[String]) -> Vec<String> {
    let mut run = Run::start(chart, on.to_vec());
    let note = |run: &Run<'_>| {
        let effects: Vec<_> =
            run.taken().into_iter().take(20).map(|it| &chart[it].effect).collect();
        let leaves: Vec<_> = run.leaves().into_iter().map(|it| chart[it].heading()).collect();
        format!("{leaves:?} {effects:?}")
    };
    let mut course = vec![note(&run)];
    for event in events {
        if run.stall().is_some() {
            break;
        }
        run.fire(event);
        course.push(note(&run));
    }
    course
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_chart_reads_back_and_runs_alike(
        text in documents(),
        events in proptest::collection::vec("[abc]|a\\.b|do|exit|else|x,y|i/o", 12),
        on in proptest::collection::vec("ok|n < 2|p|direction LR", 0..4),
    ) {
        let chart = read(&text);
        for format in [Format::Mermaid, Format::PlantUml, Format::Scxml, Format::Dot] {
            let export = chart.export(format).unwrap();
            let back = read(&export);
            prop_assert_eq!(course(&back, &events, &on), course(&chart, &events, &on), "{}", export);

        }
    }
}

#[test]
fn each_format_keeps_names_actions_and_labels() {
    for text in [
        mermaid(
            "[*] --> Off ¶ Off: entry / cool ¶ Off: tick / count ¶ Off --> c: press / beep; raise(x) ¶ state c <<choice>> ¶ \
             c --> On: [n < 2 && !low] ¶ c --> Off: [else] ¶ On --> Off: when (flat) ¶ \
             state On { ¶ [*] --> Dim ¶ Dim --> Lit: up ¶ state \"H*\" as Last ¶ } ¶ \
             Off --> Last: again ¶ On --> Lit: full {external} ",
        ),
        plant_uml(
            "[*] --> \"Wait & see\" ¶ \"Wait & see\" --> class : <U+003C>script> [a[0] > 1] ¶ \
             class --> Über : \"a,b\" / say \"50% #1\" ¶ Über : exit / direction LR ¶ Über --> [*]",
        ),
    ] {
        let chart = read(&text);
        for &format in Format::ALL {
            let export = chart.export(format).unwrap();
            assert_eq!(outline(&read(&export)), outline(&chart), "{export}");
            assert_eq!(read(&export).difference(&chart), Ok(None), "{export}");
            // To Graphviz, what is in quotes is only text.
            assert!(format == Format::Dot || !export.contains("<script"), "{export}");
        }
    }
}
