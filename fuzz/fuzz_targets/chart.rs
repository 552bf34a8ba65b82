//! Any text is a chart that can be linted, run, exported and read back, or gets a message.
#![no_main]

use libfuzzer_sys::fuzz_target;
use property_tycoon::statechart::{Chart, Format, Run};

/// How many leaves are active, and whether each event is taken, as these are sent.
fn course(chart: &Chart, events: &[&str]) -> Vec<(usize, bool)> {
    let mut run = Run::start(chart, []);
    let step = |event: &&str| {
        run.story();
        run.stall().is_none().then(|| (run.leaves().len(), run.fire(event)))
    };
    events.iter().chain(events).map_while(step).collect()
}

fuzz_target!(|text: &str| {
    let chart = match text.parse::<Chart>() {
        Ok(chart) => chart,
        Err(error) => return assert!(!error.cause.is_empty()),
    };
    chart.lint();
    let events: Vec<_> = chart.events().into_iter().take(4).collect();
    let expected = course(&chart, &events);
    for format in [Format::Mermaid, Format::PlantUml, Format::Scxml, Format::Dot] {
        let export = chart.export(format).unwrap();
        match export.parse::<Chart>() {
            Ok(back) => assert_eq!(course(&back, &events), expected, "{export}"),
            // Escapes and bars can take a chart that was near a limit past it.
            Err(error) if error.cause.contains("past the limit") => {}
            Err(error) => panic!("{error}\n{export}"),
        }
    }
});
