//! Names that look like slips for one another.

use strsim::osa_distance;

/// The words of a name in lower case, whether spaces, marks or capitals part them.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for c in name.chars() {
        let is_new = !last.is_alphanumeric()
            || (c.is_uppercase() && last.is_lowercase())
            || c.is_numeric() != last.is_numeric();
        words.extend((c.is_alphanumeric() && is_new).then(String::new));
        if let Some(word) = words.last_mut().filter(|_| c.is_alphanumeric()) {
            word.extend(c.to_lowercase());
        }
        last = c;
    }
    words
}

/// Whether two names, given as their [`words`], differ only in their case and marks, or by a slip
/// of the fingers in one word. Short words and numbers are meant to differ, as in `LightOn2`.
pub(crate) fn look_alike(one: &[String], other: &[String]) -> bool {
    if one.len() != other.len() {
        return one.iter().flat_map(|it| it.bytes()).eq(other.iter().flat_map(|it| it.bytes()));
    }
    let mut differing = one.iter().zip(other).filter(|(a, b)| a != b);
    match (differing.next(), differing.next()) {
        (None, _) => !one.is_empty(),
        (Some((a, b)), None) => is_slip(a, b),
        (Some(_), Some(_)) => false,
    }
}

fn is_slip(a: &str, b: &str) -> bool {
    let [short, long] = if a.len() <= b.len() { [a, b] } else { [b, a] };
    let is_word = long.chars().all(char::is_alphabetic) && (4..=40).contains(&long.chars().count());
    if !is_word || long.len() - short.len() > 1 || osa_distance(a, b) != 1 {
        return false;
    }
    // Many a four-letter word is one letter from another, but few are two letters swapped.
    short.chars().count() > 4 || short.len() < long.len() || strsim::levenshtein(a, b) == 2
}

/// The name itself if it is among these; or else one that it looks like a slip for.
pub fn nearest<'a>(name: &str, among: &[&'a str]) -> Option<&'a str> {
    let (own, mut among) = (words(name), among.iter().copied());
    among.clone().find(|&it| it == name).or_else(|| among.find(|it| look_alike(&own, &words(it))))
}
