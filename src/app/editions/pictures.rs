//! An edition's own token pictures, each set in a disc like the usual ones.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use slint::{Color, Image};

/// A photograph is shrunk to this many pixels each way, which is more than any token shows.
const SIDE: u32 = 192;

/// A picture that is known to decode, and is quick to draw.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    media_type: &'static str,
    bytes: Vec<u8>,
    /// A photograph fills the disc. A drawing with a clear ground stands whole inside it.
    fills: bool,
}

impl Picture {
    /// Reads an SVG, PNG or JPEG file, whatever its name says. An error gives the cause in words.
    pub fn read(file: &Path) -> Result<Self, String> {
        let bytes = crate::edition::sheet::read_picture(file).map_err(|error| error.to_string())?;
        if image::guess_format(&bytes).is_ok() {
            return Self::shrunk(&bytes).map_err(|error| error.to_string());
        }
        // By itself an SVG opens any file that it links to, a pipe too. Set in a token it opens none.
        let unlinked = String::from_utf8_lossy(&bytes).replace("href", "data-href");
        Image::load_from_svg_data(unlinked.as_bytes()).map_err(|_| "it is not well-formed SVG")?;
        Ok(Self { media_type: "image/svg+xml", bytes, fills: false })
    }

    fn shrunk(bytes: &[u8]) -> ImageResult<Self> {
        let mut decoder =
            ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
        // A small file can claim to be of any size.
        image::Limits::default().reserve(decoder.total_bytes())?;
        let orientation = decoder.orientation()?;
        let mut small = DynamicImage::from_decoder(decoder)?.thumbnail(SIDE, SIDE);
        small.apply_orientation(orientation);
        let (pixels, mut bytes) = (small.into_rgba8(), Cursor::new(Vec::new()));
        pixels.write_to(&mut bytes, ImageFormat::Png)?;
        let fills = pixels.pixels().all(|pixel| pixel[3] == u8::MAX);
        Ok(Self { media_type: "image/png", bytes: bytes.into_inner(), fills })
    }

    /// The token, ringed with the colour that marks its owner's property.
    pub fn token(&self, ring: Color) -> Option<Image> {
        let (inset, side, fit) = if self.fills { (7, 50, "slice") } else { (11, 42, "meet") };
        let (media_type, ring) = (self.media_type, ring.as_argb_encoded() & 0xff_ffff);
        let data = self.bytes.iter().fold(String::new(), |mut data, byte| {
            let _ = write!(data, "%{byte:02x}");
            data
        });
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">
              <clipPath id="disc"><circle cx="32" cy="32" r="25"/></clipPath>
              <circle cx="32" cy="32" r="32" fill="#fff"/>
              <g clip-path="url(#disc)">
                <image x="{inset}" y="{inset}" width="{side}" height="{side}"
                  preserveAspectRatio="xMidYMid {fit}" href="data:{media_type},{data}"/>
              </g>
              <circle cx="32" cy="32" r="27" fill="none" stroke="#{ring:06x}" stroke-width="5"/>
            </svg>"##
        );
        Image::load_from_svg_data(svg.as_bytes()).ok()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_that_links_to_a_pipe_does_not_wait_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let [pipe, file] = ["pipe", "cat.svg"].map(|name| folder.path().join(name));
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let link = format!(r#"<image width="9" height="9" href="{}"/>"#, pipe.display());
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{link}</svg>"#);
        std::fs::write(&file, svg).unwrap();
        assert!(Picture::read(&file).unwrap().token(Color::default()).is_some());
    }
}
