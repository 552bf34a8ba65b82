//! Excel's workbooks, through calamine.

use std::collections::HashSet;
use std::io::Cursor;

use calamine::{
    Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx,
    XlsxFormulaMetadata,
};

use super::xlsx::Package;
use super::{Budget, Content, SheetBuilder, damaged};
use crate::edition::sheet::{Address, Cause, Place, Problem, Sheet};

/// The numbers that Excel can show as dates: up to the end of the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

/// Reads xlsx and xlsm a cell at a time, as asking for a whole sheet would allocate every blank
/// cell up to its farthest one.
pub(super) fn xlsx(
    file: &Place,
    bytes: &[u8],
    mut package: Package<'_>,
    budget: &Budget,
) -> Result<Vec<Sheet>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    let mut sheets = Vec::new();
    for (_, about) in worksheets(workbook.sheets_metadata()) {
        let name = &about.name;
        let merges = workbook.merge_cells_by_sheet_name(name).unwrap_or_default();
        let mut sheet = blank_sheet(file, &about, &merges, budget)?;
        package.hide(name, &mut sheet);
        let mut cells = workbook.worksheet_cells_reader(name).map_err(|e| damaged(file, e))?;
        while let Some(cell) =
            cells.next_cell_with_formula_metadata().map_err(|error| damaged(file, error))?
        {
            budget.stored_cells.spend(1, file)?;
            let at = Address { row: cell.pos.0, column: cell.pos.1 };
            let is_unknown = cell.value == DataRef::Empty
                || (package.is_uncalculated && cell.value == DataRef::Float(0.0));
            match (cell.value, cell.formula) {
                (_, Some(XlsxFormulaMetadata::Normal { formula })) if is_unknown => {
                    sheet.put(at, Content::Broken(&format!("={formula}")))?;
                }
                (_, Some(_)) if is_unknown => sheet.put(at, Content::Broken("=…"))?,
                (DataRef::SharedString(text), _) => sheet.put(at, Content::Text(text))?,
                (value, _) => put(&mut sheet, at, &value.into())?,
            }
        }
        sheets.push(sheet.finish()?);
    }
    Ok(sheets)
}

pub(super) fn xls(file: &Place, bytes: &[u8], budget: &Budget) -> Result<Vec<Sheet>, Problem> {
    let (bytes, hidden) = super::xls::values(file, bytes, budget)?;
    let mut options = XlsOptions::default();
    options.max_cells = budget.stored_cells.left.get();
    let mut workbook = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| {
        let XlsError::CellLimitExceeded { requested, max } = error else {
            return damaged(file, error);
        };
        let found = format!("its sheets span {requested} cells, over the limit of {max}");
        file.problem(Cause::Limit, found, "delete what lies far below or beside the tables")
    })?;
    let mut sheets = Vec::new();
    for (index, about) in worksheets(workbook.sheets_metadata()) {
        let merges = workbook.merge_cells_by_sheet_name(&about.name).unwrap_or_default();
        let mut sheet = blank_sheet(file, &about, &merges, budget)?;
        for (axis, range) in hidden.get(index).into_iter().flatten() {
            sheet.hide(*axis, range.clone());
        }
        let range = workbook.worksheet_range(&about.name).map_err(|error| damaged(file, error))?;
        budget.stored_cells.spend(range.width() * range.height(), file)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let at = Address { row: top + row as u32, column: left + column as u32 };
            put(&mut sheet, at, value)?;
        }
        sheets.push(sheet.finish()?);
    }
    Ok(sheets)
}

/// The sheets that have cells, each with its place among all the sheets.
fn worksheets(sheets: &[calamine::Sheet]) -> Vec<(usize, calamine::Sheet)> {
    let mut seen = HashSet::new();
    let is_wanted = |it: &calamine::Sheet| it.typ == SheetType::WorkSheet;
    let all = sheets.iter().cloned().enumerate();
    all.filter(|(_, sheet)| is_wanted(sheet) && seen.insert(sheet.name.clone())).collect()
}

/// calamine lists hidden sheets with the rest, and gives a merged range's value in its first cell.
fn blank_sheet<'a>(
    file: &Place,
    about: &calamine::Sheet,
    merges: &[Dimensions],
    budget: &'a Budget,
) -> Result<SheetBuilder<'a>, Problem> {
    let mut sheet = SheetBuilder::new(file, Some(&about.name), budget)?;
    sheet.is_hidden = about.visible != SheetVisible::Visible;
    for &Dimensions { start: (row, column), end } in merges {
        sheet.merges.push((Address { row, column }, end.0));
    }
    Ok(sheet)
}

fn put(sheet: &mut SheetBuilder<'_>, at: Address, value: &Data) -> Result<(), Problem> {
    match value {
        Data::Empty => Ok(()),
        Data::String(text) => sheet.put(at, Content::Text(text)),
        Data::Float(number) => sheet.put(at, Content::Number(*number)),
        Data::Error(error) => sheet.put(at, Content::Broken(&error.to_string())),
        // Shown as a date, so that it cannot pass for the number of days that it is stored as.
        Data::DateTime(date) if !DAYS.contains(&date.as_f64()) => {
            sheet.put(at, Content::Broken("########"))
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            sheet.put(at, Content::Text(&format!("{year}-{month:02}-{day:02}")))
        }
        other => sheet.put(at, Content::Text(&other.to_string())),
    }
}
