//! Words, quotes and comments on one line of a text format.

/// Writes a user's text so that it stays one value on one line, whatever it holds.
pub(crate) fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Reads what [`quote`] wrote. Text without quotes stands for itself.
pub(crate) fn unquote(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    if text.starts_with('"') {
        serde_json::from_str(text).map_err(|_| "the quoted text is not closed properly")
    } else {
        Ok(text.to_owned())
    }
}

/// As much of a user's text as an error message repeats.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// The first word, and the trimmed rest.
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// The trimmed line without its comment.
///
/// A comment starts at a word that begins with `#`, outside quotes. Boards are drawn with
/// `#` too, so the second word of a line starts a comment only if it is a lone `#`.
pub(crate) fn strip_comment(line: &str) -> &str {
    let line = line.trim();
    if !line.contains('#') {
        return line;
    }
    let (mut words, mut after_space) = (0, true);
    let (mut quoted, mut escaped) = (false, false);
    for (at, character) in line.char_indices() {
        if quoted {
            quoted = escaped || character != '"';
            escaped = !escaped && character == '\\';
            continue;
        }
        if after_space && !character.is_whitespace() {
            words += 1;
            quoted = character == '"';
            if character == '#' && (words != 2 || split_word(&line[at..]).0 == "#") {
                return line[..at].trim_end();
            }
        }
        after_space = character.is_whitespace();
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_boards_stay() {
        assert_eq!(strip_comment("  # all of it"), "");
        assert_eq!(strip_comment("seed 42 #lucky"), "seed 42");
        assert_eq!(strip_comment("queue # none"), "queue");
        assert_eq!(strip_comment("board ##../.###\t# a gap"), "board ##../.###");
    }

    #[test]
    fn quoted_text_survives_a_line() {
        for name in ["No. #1", "a \" # b\\", "two\nlines", "<b> & \"Zoë\"", ""] {
            let line = format!("name 1 {} # comment", quote(name));
            let value = strip_comment(&line).strip_prefix("name 1 ").unwrap();
            assert_eq!(unquote(value).unwrap(), name);
        }
    }
}
