//! An edition's own pictures, as the window shows them.

use std::cell::{OnceCell, RefCell};
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use slint::{Color, Image, Model};

use super::App;
use super::models::list;
use super::ui::{Art, Screen, Theme};
use crate::edition::picture::{Format, Picture, Pictures, Subject};

/// A photograph is shrunk to this many pixels each way, which is enough to print.
const TOKEN_SIDE: u32 = 256;
const CENTRE_SIDE: u32 = 1400;
const JPEG_QUALITY: u8 = 88;

#[derive(Default)]
pub(super) struct Looks {
    usual_tokens: OnceCell<Vec<Image>>,
    latest: RefCell<Option<(Pictures, Drawn)>>,
}

#[derive(Clone)]
pub(super) struct Drawn {
    /// All six, with the usual ones for those that have none of their own.
    pub tokens: Vec<Image>,
    /// Empty, for the seafront.
    pub centre: Image,
}

/// Shows the pictures of the game at the table, or elsewhere those of the edition for new games.
pub(super) fn enter(app: &App, screen: Screen) {
    let (in_use, session) = (app.edition.borrow(), app.session.borrow());
    let at_table =
        matches!(screen, Screen::Table | Screen::Result | Screen::Machine | Screen::Coach);
    // A game with friends carries no pictures, but this machine may have them.
    let table = session.as_ref().map(|it| &it.table).filter(|table| {
        at_table && (!table.pictures.is_empty() || *table.view().edition() != in_use.edition)
    });
    let Drawn { tokens, centre } = drawn(app, table.map_or(&in_use.pictures, |it| &it.pictures));
    app.ui::<Art>().set_tokens(list(tokens));
    app.ui::<Art>().set_centre(centre);
}

pub(super) fn drawn(app: &App, pictures: &Pictures) -> Drawn {
    let Looks { usual_tokens, latest } = &app.looks;
    if let Some((_, drawn)) = latest.borrow().as_ref().filter(|(of, _)| of == pictures) {
        return drawn.clone();
    }
    let usual = usual_tokens.get_or_init(|| app.ui::<Art>().get_tokens().iter().collect());
    let own = |subject| shrunk(subject, pictures.get(&subject)?).ok();
    let rings = app.ui::<Theme>().get_token_colours();
    let tokens =
        Subject::TOKENS.into_iter().zip(rings.iter()).zip(usual).map(|((id, ring), usual)| {
            own(id).and_then(|picture| token(&picture, ring)).unwrap_or_else(|| usual.clone())
        });
    let centre = own(Subject::Centre).and_then(|picture| centre(&picture)).unwrap_or_default();
    let drawn = Drawn { tokens: tokens.collect(), centre };
    latest.replace(Some((pictures.clone(), drawn.clone())));
    drawn
}

/// The picture upright, known to decode, and quick to draw. An error gives the cause in words.
pub(super) fn shrunk(subject: Subject, picture: &Picture) -> Result<Picture, String> {
    if picture.format() == Format::Svg {
        // By itself an SVG opens any file that it links to, a pipe too. Set in another it opens none.
        let unlinked = String::from_utf8_lossy(picture.bytes()).replace("href", "data-href");
        Image::load_from_svg_data(unlinked.as_bytes()).map_err(|_| "it is not well-formed SVG")?;
        return Ok(picture.clone());
    }
    let side = if subject == Subject::Centre { CENTRE_SIDE } else { TOKEN_SIDE };
    let bytes = thumbnail(picture.bytes(), side).map_err(|error| error.to_string())?;
    Picture::new(bytes).map_err(|unfit| unfit.to_string())
}

/// One that is small and upright already stays byte for byte as it is.
fn thumbnail(bytes: &[u8], side: u32) -> ImageResult<Vec<u8>> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > side {
        image = image.thumbnail(side, side);
    } else if orientation == Orientation::NoTransforms {
        return Ok(bytes.to_vec());
    }
    image.apply_orientation(orientation);
    let mut small = Cursor::new(Vec::new());
    match image.color().has_alpha() || side == TOKEN_SIDE {
        true => image.into_rgba8().write_to(&mut small, ImageFormat::Png)?,
        false => (image.into_rgb8())
            .write_with_encoder(JpegEncoder::new_with_quality(&mut small, JPEG_QUALITY))?,
    }
    Ok(small.into_inner())
}

/// The token in a disc, ringed with the colour that marks its owner's property. A photograph fills
/// the disc, and a drawing with a clear ground stands whole inside it.
fn token(picture: &Picture, ring: Color) -> Option<Image> {
    let fills = image::load_from_memory(picture.bytes())
        .is_ok_and(|image| image.into_rgba8().pixels().all(|pixel| pixel[3] == u8::MAX));
    let (inset, side, fit) = if fills { (7, 50, "slice") } else { (11, 42, "meet") };
    let (url, ring) = (picture.data_url(), ring.as_argb_encoded() & 0xff_ffff);
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">
          <clipPath id="disc"><circle cx="32" cy="32" r="25"/></clipPath>
          <circle cx="32" cy="32" r="32" fill="#fff"/>
          <g clip-path="url(#disc)">
            <image x="{inset}" y="{inset}" width="{side}" height="{side}"
              preserveAspectRatio="xMidYMid {fit}" href="{url}"/>
          </g>
          <circle cx="32" cy="32" r="27" fill="none" stroke="#{ring:06x}" stroke-width="5"/>
        </svg>"##
    );
    Image::load_from_svg_data(svg.as_bytes()).ok()
}

/// As pixels, since a drawing would be drawn afresh for every frame.
fn centre(picture: &Picture) -> Option<Image> {
    let (width, height, url) = (CENTRE_SIDE, CENTRE_SIDE * 3 / 4, picture.data_url());
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">
          <rect width="100%" height="100%" fill="#fff6e2"/>
          <image width="100%" height="100%" preserveAspectRatio="xMidYMid slice" href="{url}"/>
        </svg>"##
    );
    let drawing = Image::load_from_svg_data(svg.as_bytes()).ok()?;
    drawing.to_rgba8_premultiplied().map(Image::from_rgba8_premultiplied)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_that_links_to_a_pipe_does_not_wait_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let link = format!(r#"<image width="9" height="9" href="{}"/>"#, pipe.display());
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{link}</svg>"#);
        let picture = shrunk(Subject::Cat, &Picture::new(svg.into()).unwrap()).unwrap();
        assert!(token(&picture, Color::default()).is_some() && centre(&picture).is_some());
    }
}
