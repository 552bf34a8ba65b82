//! Excel's workbooks, through calamine.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{
    Data, DataRef, Reader, SheetType, Xls, XlsError, XlsOptions, Xlsx, XlsxFormulaMetadata,
};

use super::super::grid::{Content, Sheet, SheetBuilder};
use super::super::limits::Budget;
use super::super::problem::{Address, Cause, Place, Problem};
use super::damaged;

/// The numbers that Excel can show as dates: up to the end of the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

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
            budget.stored_cells.spend(1, file)?;
            let at = Address { row: cell.pos.0, column: cell.pos.1 };
            match (cell.value, cell.formula) {
                (DataRef::Empty, Some(XlsxFormulaMetadata::Normal { formula })) => {
                    sheet.put(at, Content::Broken(&format!("={formula}")), budget)?;
                }
                (DataRef::Empty, Some(_)) => sheet.put(at, Content::Broken("=…"), budget)?,
                (DataRef::SharedString(text), _) => sheet.put(at, Content::Text(text), budget)?,
                (value, _) => put(&mut sheet, at, &value.into(), budget)?,
            }
        }
        sheets.push(sheet.finish());
    }
    Ok(sheets)
}

pub(super) fn xls(file: &Place, bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Problem> {
    let mut options = XlsOptions::default();
    options.max_cells = budget.stored_cells.left();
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
        budget.stored_cells.spend(range.width() * range.height(), file)?;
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
    let mut seen = HashSet::new();
    let with_cells = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    with_cells.map(|sheet| &sheet.name).filter(|&name| seen.insert(name)).cloned().collect()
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
        Data::DateTime(date) if !DAYS.contains(&date.as_f64()) => {
            sheet.put(at, Content::Text("########"), budget)
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            sheet.put(at, Content::Text(&format!("{year}-{month:02}-{day:02}")), budget)
        }
        other => sheet.put(at, Content::Text(&other.to_string()), budget),
    }
}
