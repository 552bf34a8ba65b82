//! Reading an option and its value, for a scenario's `option` and the `--option` flag alike.

use std::str::FromStr;

use super::words::{Misspelling, Words};
use crate::game::{Row, Setting};

impl Words<'_> {
    pub(super) fn setting(&mut self) -> Result<Setting, Misspelling> {
        let row = self.one_of(&Vec::from_iter(Row::ALL.iter().map(|row| (row.word, row))))?;
        let named = Vec::from_iter(row.values.iter().map(|value| (value.word, value.code)));
        let code = match row.range.clone() {
            Some(range) => {
                self.take_if(|words| words.one_of(&named)).map_or_else(|| self.number(range), Ok)
            }
            None => self.one_of(&named),
        };
        Ok(row.setting(code?))
    }
}

impl FromStr for Setting {
    type Err = Misspelling;

    fn from_str(text: &str) -> Result<Self, Misspelling> {
        let mut words = Words::new(text);
        let setting = words.setting()?;
        words.finish(setting)
    }
}
