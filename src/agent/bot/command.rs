//! A bot's command line, split as the platform's shell would split it.

use std::path::PathBuf;
use std::{fmt, io};

/// What a backslash in a command does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Backslash {
    Escapes,
    /// It parts the folders of a path.
    IsPlain,
}

const HERE: Backslash = if cfg!(windows) { Backslash::IsPlain } else { Backslash::Escapes };

/// What to run, and where.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Its working folder, if that is not ours.
    pub folder: Option<PathBuf>,
}

impl Program {
    /// Reads a command, unless a quotation is left open.
    pub fn new(command: &str) -> io::Result<Self> {
        let unclosed = || io::Error::new(io::ErrorKind::InvalidInput, "a quotation is not closed");
        Ok(Self { words: words_where(HERE, command).ok_or_else(unclosed)?, folder: None })
    }

    /// The same, as if it were typed in this folder.
    #[cfg(feature = "cli")]
    pub fn within(mut self, folder: &std::path::Path) -> Self {
        // Systems differ on which folder a relative program is looked for in.
        if let Some(first) =
            self.words.first_mut().filter(|it| it.contains(std::path::is_separator))
        {
            *first = folder.join(&first).to_string_lossy().into_owned();
        }
        Self { folder: Some(folder.to_owned()), ..self }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.join(" "))
    }
}

/// Splits a list of commands and names at the commas that are neither quoted nor escaped.
#[cfg(feature = "cli")]
pub(crate) fn split_list(list: &str) -> impl Iterator<Item = &str> {
    split_list_where(HERE, list)
}

fn words_where(backslash: Backslash, command: &str) -> Option<Vec<String>> {
    if backslash == Backslash::Escapes {
        return shlex::split(command);
    }
    // No argument can hold a NUL, so one stands in for each backslash while shlex reads the rest.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(feature = "cli")]
fn split_list_where(backslash: Backslash, list: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut escaped) = (None, false);
    list.split(move |c| {
        match (c, quote) {
            _ if escaped => escaped = false,
            ('\\', None | Some('"')) => escaped = backslash == Backslash::Escapes,
            (',', None) => return true,
            ('"' | '\'', None) => quote = Some(c),
            _ if Some(c) == quote => quote = None,
            _ => {}
        }
        false
    })
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    fn read(backslash: Backslash, list: &str) -> Vec<Vec<String>> {
        split_list_where(backslash, list).map(|one| words_where(backslash, one).unwrap()).collect()
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes_quoted_or_not() {
        let list = r#"py bots\a.py .\,py "\\pc\Zoë's bots, new\" 'C:\b.py'"#;
        let expected = [["py", r"bots\a.py", r".\"], ["py", r"\\pc\Zoë's bots, new\", r"C:\b.py"]];
        assert_eq!(read(Backslash::IsPlain, list), expected);
    }

    #[test]
    fn elsewhere_a_backslash_protects_a_space_a_comma_or_a_quotation_mark() {
        let list = r#"py my\ bot\,1.py,py "a\",b""#;
        assert_eq!(read(Backslash::Escapes, list), [["py", "my bot,1.py"], ["py", "a\",b"]]);
    }
}
