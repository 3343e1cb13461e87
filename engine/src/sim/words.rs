//! Words, quotes and comments on one line of a text format.

use super::BadValue;

/// Writes a user's text so that it stays one value on one line, whatever it holds.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Reads what [`quote`] wrote. Text without quotes is returned as it is.
pub fn unquote(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    if is_quoted(text) {
        serde_json::from_str(text).map_err(|_| "the quoted text is not closed properly")
    } else {
        Ok(text.to_owned())
    }
}

/// Whether a text is one quotation, or an unclosed one. `"Fin" again` only starts with one.
fn is_quoted(text: &str) -> bool {
    let goes_on = |end: usize| text[end..].trim_start().starts_with(|it| it != '#');
    text.starts_with('"') && !quotation_end(text).is_some_and(goes_on)
}

fn quotation_end(text: &str) -> Option<usize> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    strings.next()?.ok().map(|_| strings.byte_offset())
}

/// The first word, and the trimmed rest.
pub fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// The trimmed line without its comment.
///
/// A comment starts at a word that begins with `#`, outside quotes. Boards are drawn with
/// `#` too, so the second word of a line starts a comment only if it is a lone `#`.
pub fn strip_comment(line: &str) -> &str {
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

/// The comment that [`strip_comment`] takes off.
pub fn comment_on(line: &str) -> &str {
    line.trim()[strip_comment(line).len()..].trim_start()
}

/// Splits a free-text value, such as a name, from the comment after it.
///
/// Without quotes, the `#` of `Flat #2` is part of the text. A comment starts at a `#` that stands
/// alone, or that comes after a tab or two spaces. The text keeps the space before the comment.
pub(crate) fn split_free_text(value: &str) -> (&str, &str) {
    let quoted_end = is_quoted(value).then(|| quotation_end(value).unwrap_or(0));
    let starts_comment = |&(text, rest): &(&str, &str)| match quoted_end {
        Some(end) => text.trim_end().len() == end,
        None if text.ends_with('\t') || text.ends_with("  ") => true,
        None => {
            split_word(rest).0 == "#" && text.chars().next_back().is_none_or(char::is_whitespace)
        }
    };
    let mut splits = value.match_indices('#').map(|(at, _)| value.split_at(at));
    splits.find(starts_comment).unwrap_or((value, ""))
}

/// Reads such a value, with or without quotes. The caller refuses one of over `limit` characters.
pub(crate) fn read_free_text(value: &str, limit: usize) -> Result<String, BadValue> {
    let (text, comment) = split_free_text(value);
    let is_bare = !text.is_empty() && !is_quoted(text);
    let is_close = is_bare && text.len() == text.trim_end().len() + 1 && text.ends_with(' ');
    if is_close && split_word(comment).1.parse::<u32>().is_ok() {
        return Err(BadValue::comment_or_name(comment));
    }
    // A `#word` that does not fit in the value can only be a comment.
    let is_too_long = is_bare && text.trim().chars().count() > limit;
    let text = text.split_once(" #").filter(|_| is_too_long).map_or(text, |(text, _)| text);
    unquote(text).map_err(BadValue::new)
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
    fn a_hash_in_free_text_is_kept_and_a_comment_is_not() {
        for (value, text) in [
            ("TSD #1", "TSD #1"),
            ("#1 TSD  #old", "#1 TSD"),
            ("TSD # 1 of 3", "TSD"),
            ("\"TSD # 1\" #old", "TSD # 1"),
            ("\"Fin\" again # old", "\"Fin\" again"),
            ("TSD #taken from a guide", "TSD"),
        ] {
            assert_eq!(read_free_text(value, 16).as_deref(), Ok(text));
        }
        assert!(read_free_text("TSD # 1", 16).unwrap_err().to_string().contains("in quotes"));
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
