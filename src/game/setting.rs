//! What the table of options is made of, and how code reads it without naming any option.

use std::fmt;
use std::ops::RangeInclusive;

use super::Options;

/// One option, as its row in `house_rules.rs` declares it.
pub(crate) struct Row {
    pub word: &'static str,
    #[cfg(feature = "gui")]
    pub title: &'static str,
    #[cfg(feature = "cli")]
    pub rule: crate::Rule,
    #[cfg(feature = "cli")]
    pub help: &'static str,
    /// The values that a screen offers, the default first.
    pub values: &'static [Value],
    /// The numbers that it takes, if it takes any.
    pub range: Option<RangeInclusive<u32>>,
    pub(super) get: fn(Options) -> u32,
    pub(super) set: fn(&mut Options, u32),
}

/// A value that has a name.
pub(crate) struct Value {
    /// A word's place in its row, or a number itself. The default is 0.
    pub code: u32,
    pub word: &'static str,
    #[cfg(feature = "gui")]
    pub title: &'static str,
}

impl Row {
    pub fn setting(&'static self, code: u32) -> Setting {
        Setting { row: self, code }
    }

    /// Whether it is none of the client's: a house rule, or haggling.
    #[cfg(feature = "cli")]
    pub fn is_house_rule(&self) -> bool {
        self.rule.source() == "house" || self.rule == crate::Rule::Trade5
    }

    pub fn setting_in(&'static self, options: Options) -> Setting {
        self.setting((self.get)(options))
    }
}

/// An option with a value. It is read and written as it stands after `option` in a scenario.
///
/// ```
/// use property_tycoon::game::{Options, Trading};
///
/// let mut options = Options::default();
/// options.set("trading cash".parse()?);
/// assert_eq!(options.trading, Trading::Cash);
/// assert_eq!(options.chosen().map(|setting| setting.to_string()).collect::<Vec<_>>(), ["trading cash"]);
/// # Ok::<(), property_tycoon::notation::Misspelling>(())
/// ```
#[derive(Clone, Copy)]
pub struct Setting {
    pub(crate) row: &'static Row,
    code: u32,
}

impl Setting {
    /// Every option with each of its values, the default first. Of a range, it gives a few numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        Row::ALL.iter().flat_map(|row| row.values.iter().map(|value| row.setting(value.code)))
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        (self.row.word, self.code) == (other.row.word, other.code)
    }
}

impl Eq for Setting {}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row.values.iter().find(|value| value.code == self.code) {
            Some(value) => write!(f, "{} {}", self.row.word, value.word),
            None => write!(f, "{} {}", self.row.word, self.code),
        }
    }
}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setting({self})")
    }
}

impl Options {
    /// Gives one option a value.
    pub fn set(&mut self, setting: Setting) {
        (setting.row.set)(self, setting.code);
    }

    /// The options that are not at their defaults.
    pub fn chosen(self) -> impl Iterator<Item = Setting> {
        Row::ALL.iter().map(move |row| row.setting_in(self)).filter(|setting| setting.code != 0)
    }

    /// The first formats always have three options. Any other is left out while it is at its
    /// default, so that a game without it is stored and sent as it always was.
    pub(super) fn stores(self, word: &str) -> bool {
        matches!(word, "trading" | "bidders" | "rounds")
            || self.chosen().any(|setting| setting.row.word == word)
    }
}

/// Declares `Options`, the type of each field, and `Row::ALL`.
macro_rules! options_table {
    ($(
        $(#[$doc:meta])*
        $field:ident: $Type:ident {
            word: $word:literal, title: $title:literal, rule: $rule:ident, help: $help:literal,
            $kind:ident: $values:tt
        }
    )*) => {
        use serde::ser::SerializeStruct;
        use serde::{Deserialize, Serialize};
        use $crate::game::setting::{Row, Value};

        $(options_table!(@type $kind $values $(#[$doc])* $Type);)*

        /// The options of a game. The default is the client's plain rules.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Options {
            $($(#[$doc])* #[serde(rename = $word)] pub $field: $Type,)*
        }

        impl Serialize for Options {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let count = Row::ALL.iter().filter(|row| self.stores(row.word)).count();
                let mut fields = serializer.serialize_struct("Options", count)?;
                $(if self.stores($word) {
                    fields.serialize_field($word, &self.$field)?;
                })*
                fields.end()
            }
        }

        impl Row {
            pub const ALL: &[Self] = &[$(Self {
                word: $word,
                #[cfg(feature = "gui")]
                title: $title,
                #[cfg(feature = "cli")]
                rule: $crate::Rule::$rule,
                #[cfg(feature = "cli")]
                help: $help,
                values: options_table!(@values $kind $values $Type),
                range: options_table!(@range $kind $values),
                get: |options| options_table!(@encode $kind options.$field),
                set: |options, code| options.$field = options_table!(@decode $kind $values $Type code),
            }),*];
        }
    };

    (@type words [
        $(#[$default_doc:meta])* $Default:ident $default_word:literal $default_title:literal,
        $($(#[$variant_doc:meta])* $Variant:ident $word:literal $title:literal,)+
    ] $(#[$doc:meta])* $Type:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        #[non_exhaustive]
        pub enum $Type {
            $(#[$default_doc])*
            #[default]
            #[serde(rename = $default_word)]
            $Default,
            $($(#[$variant_doc])* #[serde(rename = $word)] $Variant,)+
        }
    };
    (@values words [$($(#[$doc:meta])* $Variant:ident $word:literal $title:literal,)+] $Type:ident) => {
        &[$(options_table!(@value $Type::$Variant as u32, $word, $title)),+]
    };
    (@range words $values:tt) => { None };
    (@encode words $value:expr) => { $value as u32 };
    (@decode words [$($(#[$doc:meta])* $Variant:ident $word:literal $title:literal,)+] $Type:ident $code:ident) => {
        [$($Type::$Variant),+][$code as usize]
    };

    (@type numbers $values:tt $(#[$doc:meta])* $Type:ident) => {
        type $Type = Option<std::num::NonZeroU32>;
    };
    (@values numbers [$word:literal $title:literal, $range:expr, offering $($number:literal)+] $Type:ident) => {
        &[
            options_table!(@value 0, $word, $title),
            $(options_table!(@value $number, stringify!($number), stringify!($number))),+
        ]
    };
    (@range numbers [$word:literal $title:literal, $range:expr, $($offered:tt)+]) => { Some($range) };
    (@encode numbers $value:expr) => { $value.map_or(0, u32::from) };
    (@decode numbers $values:tt $Type:ident $code:ident) => { std::num::NonZeroU32::new($code) };

    (@value $code:expr, $word:expr, $title:expr) => {
        Value {
            code: $code,
            word: $word,
            #[cfg(feature = "gui")]
            title: $title,
        }
    };
}

pub(super) use options_table;
