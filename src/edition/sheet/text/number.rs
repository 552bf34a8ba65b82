//! Sums of money, in all the ways that they are written.

use super::word::words;
use crate::edition::Money;

/// Why some text is not a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(in super::super) enum Fault {
    #[error("is not a number")]
    NotANumber,
    #[error("is negative")]
    Negative,
    #[error("is not a whole number")]
    Fraction,
    #[error("could be thousands or a fraction")]
    Ambiguous,
    #[error("is over the limit of {}", Money::LIMIT)]
    TooLarge,
    #[error("is a date, so the spreadsheet has turned what was typed into one")]
    Date,
}

impl Fault {
    pub fn advice(self) -> &'static str {
        match self {
            Self::NotANumber | Self::Fraction => "write whole pounds, such as 60 or £1,500",
            Self::Negative => "write a sum of 0 or more",
            Self::Ambiguous => "write it without the full stop, such as 1500",
            Self::TooLarge => "write a smaller sum",
            Self::Date => "format the cell as text and type it again, with spaces as in 4 / 10",
        }
    }
}

/// The sum that is all of this text.
pub(in super::super) fn amount(text: &str) -> Result<Money, Fault> {
    // A cell in Excel's scientific format is saved to CSV as "1.5E+03".
    if text.contains(['E', 'e'])
        && text.contains('+')
        && let Ok(number) = text.parse::<f64>()
    {
        return amount(&number.to_string());
    }
    if is_date(text) {
        return Err(Fault::Date);
    }
    let mut words = words(text);
    words.retain(|word| !word.is("gbp"));
    // A cell holds one number, so its spaces can only separate thousands.
    let is_thousands = |word: &super::Word| word.number.is_some() && word.clause == words[0].clause;
    let is_sum_or_range = text.trim_start_matches(['£', '-']).contains(['/', '-', '+', '*']);
    match &words[..] {
        // Accountants put a negative sum in brackets.
        [only] if only.number.is_some() && text.ends_with(')') => Err(Fault::Negative),
        [only] if only.number.is_some() && text.trim_start_matches('£').starts_with(['.', ',']) => {
            Err(Fault::Fraction)
        }
        [only] => only.number.unwrap_or(Err(Fault::NotANumber)),
        [first, ..] if words.iter().all(is_thousands) && !is_sum_or_range => {
            first.number.unwrap_or(Err(Fault::NotANumber))?;
            from_digits(&super::typed(&words))
        }
        _ => Err(Fault::NotANumber),
    }
}

/// Whether this is a date or a time as spreadsheets write them: `4-Oct`, `2026-10-04`, `04/10/26`.
fn is_date(text: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let is_month = |part: &str| {
        part.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&part.to_lowercase()))
    };
    let parts = text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty());
    let (numbers, names): (Vec<_>, Vec<_>) =
        parts.take(4).partition(|it| it.parse::<u16>().is_ok());
    if let ([_] | [_, _], [name]) = (&numbers[..], &names[..]) {
        return is_month(name);
    }
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let parts: Vec<&str> = day.split(['-', '/', '.', ':']).collect();
    match parts.iter().map(|part| part.parse()).collect::<Result<Vec<u16>, _>>().as_deref() {
        Ok([_, _, _]) if day.contains(':') => true,
        Ok([1899..=9999, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2099]) => true,
        // A list of rents rises, and has no leading zeros.
        Ok(figures @ [1..=31, 1..=31, 0..=99]) => {
            parts[2].len() == 2
                && (!figures.is_sorted() || parts.iter().any(|it| it.starts_with('0')))
        }
        _ => false,
    }
}

/// The sums that one number stands for: itself, or several if it is a list such as "25,50,100".
pub(in super::super) fn amounts(word: &super::Word) -> Vec<Result<Money, Fault>> {
    match word.number {
        Some(Err(Fault::NotANumber | Fault::Fraction)) if word.text.contains(',') => {
            word.text.split(',').map(from_digits).collect()
        }
        number => number.into_iter().collect(),
    }
}

/// The value of digits with commas, full stops or spaces among them.
pub(super) fn from_digits(digits: &str) -> Result<Money, Fault> {
    let marks: Vec<&str> = digits.matches([',', '.', ' ']).collect();
    let mut parts: Vec<&str> = digits.split([',', '.', ' ']).collect();
    if let ([earlier @ .., mark], Some(&last)) = (&marks[..], parts.last()) {
        if earlier.is_empty() && *mark == "." && last.len() == 3 && parts[0].len() <= 3 {
            return Err(Fault::Ambiguous);
        }
        let is_decimal = last.len() != 3 || !earlier.is_empty() || *mark == ".";
        if is_decimal && *mark != " " && !earlier.contains(mark) {
            if last.bytes().any(|digit| digit != b'0') {
                return Err(Fault::Fraction);
            }
            parts.pop();
        }
    }
    let is_grouped = parts[0].len() <= 3 && parts[1..].iter().all(|part| part.len() == 3);
    let whole = parts.concat();
    if (parts.len() > 1 && !is_grouped) || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::NotANumber);
    }
    within_limit(Money::new(whole.parse().map_err(|_| Fault::TooLarge)?))
}

pub(super) fn within_limit(sum: Money) -> Result<Money, Fault> {
    if sum > Money::LIMIT { Err(Fault::TooLarge) } else { Ok(sum) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_read_however_it_is_written() {
        let ways = "1500|£1,500|£ 1500|1 500|1 500 €|1500.00|1.500,00|£1,500.00|1500,0|'1500|1'500\
                    |GBP 1500|1500 pounds|１５００|$1,500|1500.|01500|1.5E+03";
        for way in ways.split('|') {
            assert_eq!(amount(way), Ok(Money::new(1500)), "{way}");
        }
        assert_eq!(amount("£2k"), Ok(Money::new(2000)));
        assert_eq!(amount("1.000.000"), Ok(Money::new(1_000_000)));
    }

    #[test]
    fn a_doubtful_sum_is_never_guessed() {
        for (fault, ways) in [
            (Fault::Negative, "-60|-£60|£-60|(60)|−60|-1 500"),
            (Fault::Fraction, "60.5|60,5|50p|£.50|1,500.25"),
            (
                Fault::Date,
                "4-Oct|Oct-04|4 October 2026|2026-10-04|4/10/2026|04/10/26|10/4/26|04:10:00",
            ),
            (Fault::NotANumber, "4/10|5/10/20|25/50/100|4 Mayfair"),
            (Fault::Ambiguous, "1.500|£1.500"),
            (Fault::TooLarge, "1000000001|99999999999999999999999|£2bn"),
            (Fault::NotANumber, "sixty|6O|60 70|60-100|60/100|1,50,0|10%|2nd|£|1e3"),
        ] {
            for way in ways.split('|') {
                assert_eq!(amount(way), Err(fault), "{way}");
            }
        }
    }
}
