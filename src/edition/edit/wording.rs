//! Changing the names and the sums in a card's text, and nothing else of it.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

/// Old words, and those that take their place.
pub(super) type Change = (String, String);

/// The text with all the changes made at once, so that two names can be swapped.
pub(super) fn reworded(text: &str, changes: &[Change]) -> String {
    let mut found: Vec<_> = (changes.iter())
        .flat_map(|(old, new)| mentions(text, old).into_iter().map(move |place| (place, old, new)))
        .collect();
    found.sort_by_key(|(place, ..)| (place.start, std::cmp::Reverse(place.end)));
    let (mut result, mut done) = (String::new(), 0);
    for (place, old, new) in found {
        if place.start >= done {
            result += &text[done..place.start];
            result += if old == new { &text[place.clone()] } else { new };
            done = place.end;
        }
    }
    result + &text[done..]
}

/// Where the words stand whole: as they are spelled, or failing that in any case and punctuation.
fn mentions(text: &str, words: &str) -> Vec<Range<usize>> {
    let stands_whole = |place: &Range<usize>| {
        // Chinese and Japanese put no space between words.
        let joins = |c: char| c.is_alphanumeric() && c.width() != Some(2);
        let after = &text[place.end..];
        let has_more_figures =
            after.strip_prefix(',').is_some_and(|rest| rest.starts_with(char::is_numeric));
        !text[..place.start].ends_with(joins) && !after.starts_with(joins) && !has_more_figures
    };
    let exact = text.match_indices(words).map(|(start, it)| start..start + it.len());
    let mut places: Vec<_> = exact.filter(|it| !it.is_empty()).filter(stands_whole).collect();
    let (wanted, all) = (letters(words), letters(text));
    if places.is_empty() && !wanted.is_empty() {
        let alike = all.windows(wanted.len()).filter(|run| {
            run.iter().zip(&wanted).all(|((_, a), (_, b))| a.to_lowercase().eq(b.to_lowercase()))
        });
        let place = |run: &[(usize, char)]| {
            let (last, letter) = run[run.len() - 1];
            run[0].0..last + letter.len_utf8()
        };
        places = alike.map(place).filter(stands_whole).collect();
    }
    // One word may be an ordinary one too, as in "Go back to Go", and the place is named last.
    if words.chars().all(char::is_alphabetic) {
        places.drain(..places.len().saturating_sub(1));
    }
    places
}

fn letters(text: &str) -> Vec<(usize, char)> {
    let counts = |c: char| c == '$' || !(c.is_whitespace() || c.is_ascii_punctuation() || c == '’');
    text.char_indices().filter(|&(_, c)| counts(c)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_and_whole_sums_change() {
        for (text, old, new, expected) in [
            ("Go back to Go", "Go", "Start", "Go back to Start"),
            ("Advance to Go and have a go", "Go", "Start", "Advance to Start and have a go"),
            ("See GANGSTER’S paradise!", "Gangsters Paradise", "Kew", "See Kew!"),
            ("To Westward Ho! Now", "Westward Ho!", "Looe", "To Looe Now"),
            ("Gold at Golders Green", "Go", "Start", "Gold at Golders Green"),
            ("£5, £50 or £5,000", "£5", "£7", "£7, £50 or £5,000"),
            ("Win £1500", "£1,500", "£20", "Win £20"),
            ("前进到北京路", "北京路", "上海街", "前进到上海街"),
            ("Anything", "", "x", "Anything"),
        ] {
            assert_eq!(reworded(text, &[(old.into(), new.into())]), expected);
        }
    }
}
