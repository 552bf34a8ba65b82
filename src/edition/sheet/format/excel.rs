//! Excel's workbooks, through calamine.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsx};

use super::super::grid::{Content, Sheet, SheetBuilder};
use super::super::limits::Budget;
use super::super::problem::{Address, Cause, Place, Problem};
use super::damaged;

/// The most cells, blank ones included, that an xls workbook's used ranges may span. The format
/// has only 256 columns, so this is a little more than the limit on rows allows one sheet.
const MAX_XLS_SPAN: usize = 3_000_000;

/// Reads xlsx and xlsm a cell at a time, as asking for a whole sheet would allocate every blank
/// cell up to its farthest one.
pub(super) fn xlsx(file: &Place, bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    let mut sheets = Vec::new();
    for name in worksheets(workbook.sheets_metadata()) {
        let mut sheet = SheetBuilder::new(file, Some(&name), budget)?;
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(|e| damaged(file, e))?;
        while let Some(cell) =
            cells.next_cell_with_formula_metadata().map_err(|error| damaged(file, error))?
        {
            let at = Address { row: cell.pos.0, column: cell.pos.1 };
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    sheet.put(at, Content::Broken("=…"), budget)?;
                }
                DataRef::SharedString(text) => sheet.put(at, Content::Text(text), budget)?,
                value => put(&mut sheet, at, &value.into(), budget)?,
            }
        }
        sheets.push(sheet.finish());
    }
    Ok(sheets)
}

pub(super) fn xls(file: &Place, bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Problem> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_SPAN;
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| {
        let XlsError::CellLimitExceeded { requested, max } = error else {
            return damaged(file, error);
        };
        let found = format!("its sheets span {requested} cells, over the limit of {max}");
        file.problem(Cause::Limit, found, "delete what lies far below or beside the tables")
    })?;
    let mut sheets = Vec::new();
    for name in worksheets(workbook.sheets_metadata()) {
        let mut sheet = SheetBuilder::new(file, Some(&name), budget)?;
        let range = workbook.worksheet_range(&name).map_err(|error| damaged(file, error))?;
        budget.unpacked.spend(range.width() * range.height() * 4, file)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let at = Address { row: top + row as u32, column: left + column as u32 };
            put(&mut sheet, at, value, budget)?;
        }
        sheets.push(sheet.finish());
    }
    Ok(sheets)
}

fn worksheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let with_cells = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    with_cells.map(|sheet| sheet.name.clone()).collect()
}

fn put(
    sheet: &mut SheetBuilder,
    at: Address,
    value: &Data,
    budget: &mut Budget,
) -> Result<(), Problem> {
    match value {
        Data::Empty => Ok(()),
        Data::String(text) => sheet.put(at, Content::Text(text), budget),
        Data::Float(number) => sheet.put(at, Content::Number(*number), budget),
        Data::Error(error) => sheet.put(at, Content::Broken(&error.to_string()), budget),
        // Shown as a date, so that it cannot pass for the number of days that it is stored as.
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            sheet.put(at, Content::Text(&format!("{year}-{month:02}-{day:02}")), budget)
        }
        other => sheet.put(at, Content::Text(&other.to_string()), budget),
    }
}
