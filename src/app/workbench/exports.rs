//! The diagram as a picture, or in another language.

use std::error::Error;
use std::io::Cursor;
use std::path::PathBuf;

use statechart::Format;
use statechart::diagram::Diagram;

use crate::app::App;
use crate::app::paths::{documents, typed_path};
use crate::app::picture::Picture;
use crate::app::ui::{Tool, WorkbenchAdapter};
use crate::table::atomic;

/// A PNG is twice the size of the diagram, or as near to that as this many pixels allow.
const MOST_PIXELS: f64 = 30e6;

fn png(picture: &Picture) -> Result<Vec<u8>, Box<dyn Error>> {
    let diagram @ Diagram { width, height, .. } = picture.diagram();
    let (width, height) = (f64::from(*width), f64::from(*height));
    let scale = (MOST_PIXELS / (width * height)).sqrt().min(2.0);
    let size =
        |scale: f64| format!(r#"width="{:.0}" height="{:.0}""#, width * scale, height * scale);
    let svg = picture.chart.svg(diagram, &[]).replacen(&size(1.0), &size(scale), 1);
    let pixels = slint::Image::load_from_svg_data(svg.as_bytes())?.to_rgba8();
    let (pixels, mut png) = (pixels.ok_or("it could not be painted")?, Cursor::new(Vec::new()));
    let (colours, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
    image::write_buffer_with_format(
        &mut png,
        pixels.as_bytes(),
        pixels.width(),
        pixels.height(),
        colours,
        format,
    )?;
    Ok(png.into_inner())
}

fn contents(picture: &Picture, tool: Tool) -> Result<(&'static str, Vec<u8>), Box<dyn Error>> {
    let text = |format| picture.chart.export(format).map(String::into_bytes);
    Ok(match tool {
        Tool::Png => ("png", png(picture)?),
        Tool::Svg => ("svg", picture.chart.svg(picture.diagram(), &[]).into_bytes()),
        Tool::PlantUml => ("puml", text(Format::PlantUml)?),
        Tool::Scxml => ("scxml", text(Format::Scxml)?),
        _ => ("mmd", text(Format::Mermaid)?),
    })
}

/// A file that is not there yet, named after the path in the field.
fn free_file(app: &App, extension: &str) -> PathBuf {
    let path = typed_path(&app.ui::<WorkbenchAdapter>().get_path()).unwrap_or_else(documents);
    let path = if path.is_dir() { path.join("diagram") } else { path };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(" {number}")));
    let mut files =
        numbers.map(|number| path.with_file_name(format!("{stem}{number}.{extension}")));
    files.find(|file| !file.exists()).unwrap_or_default()
}

pub(super) fn export(app: &App, tool: Tool) {
    let desk = app.workbench.desk.borrow();
    let Some(picture) = &desk.picture else { return };
    let written = contents(picture, tool).and_then(|(extension, bytes)| {
        let file = free_file(app, extension);
        atomic::write(&file, &bytes).map_err(|why| format!("{}: {why}", file.display()))?;
        Ok(file)
    });
    match written {
        Ok(file) => app.notify(format_args!("Exported to {}.", file.display())),
        Err(why) => app.notify(format_args!("It cannot be exported. {why}.")),
    }
}
