//! SVG: the diagram, painted.

use super::{INK, Writer, escaped};
use crate::diagram::{BULLS_EYE, DOT, Diagram, Figure, Point, Rect, Shape, Style};
use crate::{Chart, StateIx};

const LIT: &str = "#ff9f85";

pub(super) fn write(chart: &Chart, diagram: &Diagram, lit: &[StateIx], out: &mut Writer) {
    let Diagram { width, height, .. } = diagram;
    let open = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Lato, Carlito, Helvetica, Arial, sans-serif">"#
    );
    out.nest(open, "</svg>", |out| {
        out.line(format_args!("<title>{}: the statechart</title>", escaped(chart.title())));
        if diagram.shapes.iter().all(|shape| !shape.folded) && lit.is_empty() {
            out.line(format_args!("<metadata>{}</metadata>", chart.baggage()));
        }
        out.line(r#"<rect width="100%" height="100%" fill="white"/>"#);
        let pen = format!(r#"<g stroke="{INK}" stroke-width="1.2" stroke-linejoin="round" fill="none">"#);
        out.nest(pen, "</g>", |out| {
            for shape in &diagram.shapes {
                let fill = if lit.contains(&shape.state) { LIT } else { chart.fill(shape.state) };
                write_shape(shape, fill, out);
            }
            for Rect { x, y, width, height } in &diagram.bars {
                out.line(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{INK}"/>"#));
            }
            for arrow in &diagram.arrows {
                out.line(format_args!(r#"<path d="{} {}"/>"#, arrow.line.path(), arrow.line.head()));
            }
            for centre in &diagram.diamonds {
                out.line(format_args!(r#"<path d="{}" fill="white"/>"#, centre.diamond()));
            }
            diagram.dots.iter().for_each(|&centre| write_circle(centre, DOT, INK, out));
            for &centre in &diagram.bulls_eyes {
                write_circle(centre, BULLS_EYE, "white", out);
                write_circle(centre, DOT, INK, out);
            }
        });
        out.nest(format!(r#"<g fill="{INK}">"#), "</g>", |out| {
            for text in &diagram.texts {
                let (Rect { x, y, width, .. }, size) = (text.rect, text.style.font_size());
                let weight = if text.style == Style::Name { r#" font-weight="bold""# } else { "" };
                // `textLength` keeps the words in their place where Lato is not installed.
                out.line(format_args!(
                    r#"<text x="{x}" y="{}" font-size="{size}"{weight} textLength="{width}" lengthAdjust="spacingAndGlyphs">{}</text>"#,
                    y + size - 1,
                    escaped(&text.words)
                ));
            }
        });
    });
}

fn write_circle(Point { x, y }: Point, radius: i32, fill: &str, out: &mut Writer) {
    out.line(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#));
}

fn write_shape(shape: &Shape, fill: &str, out: &mut Writer) {
    let (Rect { x, y, width, height }, centre) = (shape.rect, shape.rect.centre());
    match shape.figure {
        Figure::Box | Figure::Region => {
            let pen =
                if shape.figure == Figure::Region { r#" stroke-dasharray="7 5""# } else { "" };
            out.line(format_args!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="10" fill="{fill}"{pen}/>"#
            ));
        }
        Figure::Diamond => {
            out.line(format_args!(r#"<path d="{}" fill="{fill}"/>"#, centre.diamond()))
        }
        Figure::Circle => write_circle(centre, width / 2, fill, out),
        Figure::BullsEye => {
            write_circle(centre, BULLS_EYE, fill, out);
            write_circle(centre, DOT, INK, out);
        }
    }
    for divider in &shape.dividers {
        out.line(format_args!(r#"<path d="M {x} {divider} h {width}" stroke-opacity="0.3"/>"#));
    }
    if shape.folded {
        // UML's sign for a state whose insides are hidden.
        let (x, y) = (shape.rect.right() - 38, shape.rect.bottom() - 17);
        out.line(format_args!(
            r#"<path d="M {x} {y} h 10 v 8 h -10 z m 10 4 h 8 m 0 -4 h 10 v 8 h -10 z"/>"#
        ));
    }
}
