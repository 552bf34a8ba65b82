//! Any text is a chart that can be linted, run, exported and read back, or gets a message.
#![no_main]

use libfuzzer_sys::fuzz_target;
use property_tycoon::statechart::{Chart, Format, Run};

fuzz_target!(|text: &str| {
    let chart = match text.parse::<Chart>() {
        Ok(chart) => chart,
        Err(error) => return assert!(!error.cause.is_empty()),
    };
    chart.lint();
    let mut run = Run::start(&chart, []);
    for event in chart.events().into_iter().take(4) {
        run.fire(event);
        run.story();
    }
    for format in [Format::Mermaid, Format::PlantUml, Format::Scxml, Format::Dot] {
        let export = chart.export(format).unwrap();
        match export.parse::<Chart>() {
            Ok(_) => {}
            // Escapes and bars can take a chart that was near a limit past it.
            Err(error) if error.cause.contains("past the limit") => {}
            Err(error) => panic!("{error}\n{export}"),
        }
    }
});
