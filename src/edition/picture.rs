//! An edition's own pictures, of its tokens and of the centre of its board.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

const MAX_BYTES: usize = 16 << 20;
/// A drawing takes far longer to show than a photograph of the same size.
const MAX_DRAWING_BYTES: usize = 4 << 20;
const MAX_MEGAPIXELS: u64 = 64;

/// The extensions of picture files.
pub(crate) const PICTURES: [&str; 4] = ["svg", "png", "jpg", "jpeg"];

/// What a picture is of: a token, in the order of SETUP-1, or the centre.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Subject {
    Boot,
    Smartphone,
    Goblet,
    Hatstand,
    Cat,
    Spoon,
    Centre,
}

pub(crate) type Pictures = BTreeMap<Subject, Picture>;

impl Subject {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
    pub const TOKENS: [Self; 6] =
        [Self::Boot, Self::Smartphone, Self::Goblet, Self::Hatstand, Self::Cat, Self::Spoon];

    /// As the notation and the names of files spell it.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
    Jpeg,
}

/// A picture's file, which is within the limits. It is stored as Base64.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Picture {
    format: Format,
    bytes: Arc<[u8]>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Unfit {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("this is not an SVG, PNG or JPEG picture")]
    NotAPicture,
    #[error("the picture is over the limit of {} MB", .0 >> 20)]
    TooManyBytes(usize),
    #[error("the picture has {0} by {1} pixels, over the limit of {MAX_MEGAPIXELS} million")]
    TooManyPixels(usize, usize),
}

impl Picture {
    /// Reads an SVG, PNG or JPEG file, whatever its name says.
    pub fn read(file: &Path) -> Result<Self, Unfit> {
        Self::new(crate::file::read(file, MAX_BYTES)?)
    }

    pub fn new(bytes: Vec<u8>) -> Result<Self, Unfit> {
        let (format, most) = match imagesize::image_type(&bytes) {
            Ok(imagesize::ImageType::Png) => (Format::Png, MAX_BYTES),
            Ok(imagesize::ImageType::Jpeg) => (Format::Jpeg, MAX_BYTES),
            _ if bytes.windows(4).any(|tag| tag == b"<svg") => (Format::Svg, MAX_DRAWING_BYTES),
            _ => return Err(Unfit::NotAPicture),
        };
        if bytes.len() > most {
            return Err(Unfit::TooManyBytes(most));
        }
        if format != Format::Svg {
            // A small file can claim to be of any size.
            let size = imagesize::blob_size(&bytes).map_err(|_| Unfit::NotAPicture)?;
            if size.width as u64 * size.height as u64 > MAX_MEGAPIXELS * 1_000_000 {
                return Err(Unfit::TooManyPixels(size.width, size.height));
            }
        }
        Ok(Self { format, bytes: bytes.into() })
    }

    #[cfg(feature = "gui")]
    pub fn format(&self) -> Format {
        self.format
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn extension(&self) -> &'static str {
        match self.format {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Jpeg => "jpg",
        }
    }

    /// For an `img` or an `image`, where a drawing can run no script and open no link.
    #[cfg(feature = "cli")]
    pub fn data_url(&self) -> String {
        let subtype = match self.format {
            Format::Svg => "svg+xml",
            Format::Png => "png",
            Format::Jpeg => "jpeg",
        };
        format!("data:image/{subtype};base64,{}", BASE64_STANDARD.encode(&self.bytes))
    }
}

impl TryFrom<String> for Picture {
    type Error = Unfit;

    fn try_from(text: String) -> Result<Self, Unfit> {
        Self::new(BASE64_STANDARD.decode(text).map_err(|_| Unfit::NotAPicture)?)
    }
}

impl From<Picture> for String {
    fn from(picture: Picture) -> Self {
        BASE64_STANDARD.encode(&picture.bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png_that_claims(width: u32, height: u32) -> Vec<u8> {
        [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &width.to_be_bytes()[..], &height.to_be_bytes()].concat()
    }

    #[test]
    fn a_picture_past_a_limit_is_refused_without_being_decoded() {
        let why_not = |bytes| Picture::new(bytes).err().map(|unfit| unfit.to_string());
        assert_eq!(why_not(png_that_claims(8000, 8000)), None);
        assert!(why_not(png_that_claims(8001, 8000)).unwrap().contains("8001 by 8000 pixels"));
        assert!(why_not(png_that_claims(u32::MAX, u32::MAX)).unwrap().contains("64 million"));
        assert!(why_not(b"<svg".repeat((1 << 20) + 1)).unwrap().contains("limit of 4 MB"));
        assert!(why_not(b"GIF89a and so on".to_vec()).unwrap().contains("not an SVG"));
    }
}
