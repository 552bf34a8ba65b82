//! How long `tycoon chart compare` takes to mark a class of 80 against Property Tycoon.

use std::error::Error;
use std::fs;
use std::process::Command;
use std::time::Instant;

use property_tycoon::chart::{Chart, Format};

const CLASS: usize = 80;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("class"))?;
    let languages = [Format::Mermaid, Format::PlantUml, Format::Scxml];
    let right = languages.map(|format| Chart::tycoon().export(format));
    // A right diagram is the slowest to mark, as every game has to be tried.
    for student in 0..CLASS {
        let text = match student % 8 {
            6 => right[0].replace(": stay", ": end"),
            7 => "My diagram is on paper.".to_owned(),
            turn => right[turn % right.len()].clone(),
        };
        fs::write(folder.path().join(format!("class/{student}.txt")), text)?;
    }
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_tycoon"))
        .current_dir(&folder)
        .args("chart compare class --to tycoon --csv marks.csv --report pages".split(' '))
        .output()?;
    let printed = String::from_utf8(output.stdout)?;
    println!("{} in {:.1?}", printed.lines().last().unwrap_or_default(), start.elapsed());
    Ok(())
}
