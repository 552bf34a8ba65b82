//! Files that are not as they were saved.

use super::*;

fn sample() -> String {
    SAMPLE.replace('\r', "")
}

#[test]
fn a_file_cut_short_anywhere_is_called_truncated() {
    let bytes = saved(&computers(AgentKind::Buyer, 1, 3));
    for length in (0..bytes.len() - 1).filter(|length| length % 7 == 0 || bytes.len() - length < 99)
    {
        assert_eq!(fault(&bytes[..length]), Fault::Truncated, "at {length}");
    }
}

#[test]
fn any_edit_is_noticed() {
    let text = sample();
    for index in (0..text.len()).step_by(53) {
        let mut bytes = text.clone().into_bytes();
        bytes[index] ^= 1;
        assert_eq!(fault(bytes), Fault::Edited, "at {index}");
    }
    assert_eq!(fault(text.clone() + "my notes\n"), Fault::Edited);
    let without_a_line: Vec<_> = text.lines().filter(|line| !line.starts_with("worth")).collect();
    assert_eq!(fault(without_a_line.join("\n")), Fault::Edited);
}

#[test]
fn a_newer_format_and_another_kind_of_file_are_told_apart() {
    assert_eq!(fault("property-tycoon save 2\nanything"), Fault::Newer(2, 1));
    assert_eq!(fault("players boot cat\n"), Fault::NotASave);
}

#[test]
fn what_editors_and_mail_do_to_text_does_no_harm() {
    let text = sample();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    for bytes in [wide, windows.into_bytes(), text.trim_end().into()] {
        assert!(text::looks_like_a_save(&bytes[..1024]));
        assert_eq!(saved(&reopened(&bytes)), text.as_bytes());
    }
}

#[test]
fn a_true_checksum_does_not_excuse_an_impossible_game() {
    let text = String::from_utf8(saved(&computers(AgentKind::Buyer, 1, 1))).unwrap();
    for (word, old, new, expected) in [
        ("edition", ":1500", ":1000000001", "over the limit"),
        ("opening", "\"owns\":[]", "\"owns\":[2]", "two owners"),
        ("worth", "[1500,", "[", "one sum for each player"),
        ("play", "boot roll", "goblet roll", "the goblet is not in this game"),
        ("play", "\"round\":1", "\"round\":0", "out of order"),
        ("position", "\"waiting\":\"", "\"waiting\":\"x", "unknown variant"),
        ("position", "\"spoon\"", "\"goblet\"", "not those of the opening"),
        ("position", "\"parking\":", "\"parking\":9999999999999999999,\"x\":", "that much cash"),
        ("table", "\"buyer\"", "\"person\"", "both a person and a computer"),
        ("table", "\"rent_by_square\":[]", "\"rent_by_square\":[[64,1]]", "only a property"),
        ("summary", "false", "true", "another game"),
    ] {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        let index = lines.iter().position(|line| line.starts_with(word)).unwrap();
        lines[index] = lines[index].replace(old, new);
        let message = fault(resealed(lines.join("\n").as_bytes())).to_string();
        assert!(message.starts_with(&format!("line {} ", index + 1)), "{message}");
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn changed_digits_never_upset_the_reader() {
    let (text, mut chance) = (saved(&computers(AgentKind::Random, 3, 20)), Generator::new(Seed(1)));
    let digits: Vec<_> = (0..text.len()).filter(|&index| text[index].is_ascii_digit()).collect();
    for _ in 0..300 {
        let mut bytes = text.clone();
        bytes[*chance.pick(&digits).unwrap()] = b'0' + chance.below(10) as u8;
        exercise::read_save(&bytes);
    }
}
