//! Numbers and times as players read them.

use std::fmt::{self, Display};

/// A number with thousands separators: `1,234,567`.
#[derive(Clone, Copy)]
pub struct Grouped(pub u64);

impl Display for Grouped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0..1000 => write!(f, "{}", self.0),
            _ => write!(f, "{},{:03}", Self(self.0 / 1000), self.0 % 1000),
        }
    }
}

/// A number of things: `1 piece`, `1,200 points`.
#[derive(Clone, Copy)]
pub struct Counted(pub u64, pub &'static str);

impl Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", Grouped(self.0), self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// Ticks as `3:07` or `1:03:07`. The alternate form, `{:#}`, adds hundredths.
#[derive(Clone, Copy)]
pub struct Clock(pub u32);

impl Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / 60;
        match seconds / 3600 {
            0 => write!(f, "{}:{:02}", seconds / 60, seconds % 60)?,
            hours => write!(f, "{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60)?,
        }
        if f.alternate() { write!(f, ".{:02}", self.0 % 60 * 100 / 60) } else { Ok(()) }
    }
}

/// Truncates a user's text for an error message.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// A file's word or an error, as a screen shows it: `high-contrast` becomes `High-contrast`.
pub fn capitalised(text: impl Display) -> String {
    let text = text.to_string();
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        assert_eq!(Grouped(4_294_967_006).to_string(), "4,294,967,006");
        assert_eq!([1, 1200].map(|n| Counted(n, "point").to_string()), ["1 point", "1,200 points"]);
        assert_eq!(Clock(60 * 187 + 59).to_string(), "3:07");
        assert_eq!(format!("{:#}", Clock(60 * 3787 + 30)), "1:03:07.50");
    }
}
