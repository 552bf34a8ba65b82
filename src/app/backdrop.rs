//! The seafront behind most screens. The software renderer would draw its SVG afresh for every
//! frame in which something moves in front of it, so it is drawn here, once for each size.

use slint::Image;

use super::App;
use super::ui::{Art, BACKDROP};

const OWN_SIZE: &str = r#"width="1200" height="900""#;
/// Beyond this many pixels either way, the picture is stretched.
const LARGEST: i32 = 4096;

pub(super) fn connect(app: &App) {
    app.ui::<Art>().on_backdrop(|width, height| covering(width, height).unwrap_or_default());
}

fn covering(width: i32, height: i32) -> Option<Image> {
    let shrink = 1 + (width.max(height) - 1) / LARGEST;
    let [width, height] = [width, height].map(|side| (side / shrink.max(1)).max(1));
    let size = format!(r#"width="{width}" height="{height}" preserveAspectRatio="xMidYMid slice""#);
    let svg = Image::load_from_svg_data(BACKDROP.replacen(OWN_SIZE, &size, 1).as_bytes()).ok()?;
    svg.to_rgba8_premultiplied().map(Image::from_rgba8_premultiplied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_fills_any_size_to_the_corners() {
        for (asked, drawn) in [((300, 40), (300, 40)), ((0, 0), (1, 1)), ((8000, 20), (4000, 10))] {
            let pixels = covering(asked.0, asked.1).unwrap().to_rgba8().unwrap();
            assert_eq!((pixels.width(), pixels.height()), drawn);
            assert!(pixels.as_slice()[0].a > 200 && pixels.as_slice().last().unwrap().a > 200);
        }
    }
}
