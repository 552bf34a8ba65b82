//! Writing one worksheet, a row at a time.

use rust_xlsxwriter::{Format, FormatBorder, Worksheet, XlsxError};

use crate::edition::{Colour, Currency, Money};

const INK: u32 = 0x1B2A49;

/// What goes in a cell.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Blank,
    Text(String),
    Number(u64),
    Sum(Money),
    /// Text on a patch of colour.
    Swatch(String, Colour),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// A worksheet that is being filled from the top.
pub(super) struct Page {
    pub sheet: Worksheet,
    /// The next row to write.
    pub row: u32,
    pub currency: Currency,
}

impl Page {
    pub fn new(name: &str, widths: &[u8]) -> Result<Self, XlsxError> {
        let mut sheet = Worksheet::new();
        sheet.set_name(name)?.set_landscape().set_print_fit_to_pages(1, 0);
        for (column, &width) in (0..).zip(widths) {
            sheet.set_column_width(column, width)?;
        }
        Ok(Self { sheet, row: 0, currency: Currency::default() })
    }

    pub fn title(&mut self, title: &str) -> Result<(), XlsxError> {
        let format = Format::new().set_bold().set_font_size(14).set_font_color(INK);
        self.sheet.write_string_with_format(self.row, 0, title, &format.set_num_format("@"))?;
        self.row += 1;
        Ok(())
    }

    pub fn heading(&mut self, from: u16, headings: &[impl ToString]) -> Result<(), XlsxError> {
        let format = Format::new().set_bold().set_indent(1);
        let format = format.set_font_color(0xFFFFFF).set_background_color(INK);
        let headings = headings.iter().map(ToString::to_string);
        self.sheet.write_row_with_format(self.row, from, headings, &format)?;
        self.row += 1;
        Ok(())
    }

    pub fn line(&mut self, from: u16, values: &[Value]) -> Result<(), XlsxError> {
        let (sheet, row) = (&mut self.sheet, self.row);
        let plain = Format::new().set_border_bottom(FormatBorder::Thin);
        let plain = plain.set_border_bottom_color(0xD9DCE3);
        // The text format keeps "=Euston" a name, even once it has been edited.
        let text = plain.clone().set_num_format("@").set_text_wrap().set_indent(1);
        let money = plain.clone().set_num_format(format!("\"{}\"#,##0", self.currency));
        for (at, value) in (from..).zip(values) {
            match value {
                Value::Blank => sheet.write_blank(row, at, &plain)?,
                Value::Text(words) => sheet.write_string_with_format(row, at, words, &text)?,
                Value::Number(number) => {
                    sheet.write_with_format(row, at, *number as f64, &plain)?
                }
                Value::Sum(sum) => sheet.write_with_format(row, at, sum.pounds() as f64, &money)?,
                &Value::Swatch(ref words, Colour(red, green, blue)) => {
                    let light = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
                    let format =
                        text.clone().set_font_color(if light > 1350 { 0 } else { 0xFFFFFF });
                    let format =
                        format.set_background_color(u32::from_be_bytes([0, red, green, blue]));
                    sheet.write_string_with_format(row, at, words, &format)?
                }
            };
        }
        self.row += 1;
        Ok(())
    }
}
