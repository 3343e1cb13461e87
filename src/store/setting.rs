//! A setting as data: the file, the options screen and the checks all come from one declaration.

use crate::sim::quote;

/// Declared as a constant beside the code that reads it.
#[derive(Debug)]
pub(crate) struct Setting {
    /// Section and key in the settings file, such as `tetris.das`.
    pub(crate) path: &'static str,
    pub(crate) label: &'static str,
    /// One sentence, shown under the menu and written above the key in a new file.
    pub(crate) help: &'static str,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Toggle {
        default: bool,
    },
    Number {
        default: i32,
        min: i32,
        max: i32,
        step: i32,
        /// Follows the number on screen, as in `" ticks"`.
        unit: &'static str,
        /// Values in the range that are shown and written as a word, such as `(0, "instant")`.
        words: &'static [(i32, &'static str)],
    },
    /// One of some words, usually the `NAMES` of a `named_enum!`.
    Choice {
        default: usize,
        names: &'static [&'static str],
    },
    Text {
        default: &'static str,
    },
}

impl Kind {
    /// A plain number that moves in steps of one.
    pub(crate) const fn range(default: i32, min: i32, max: i32) -> Self {
        Self::Number { default, min, max, step: 1, unit: "", words: &[] }
    }
}

/// A toggle is 0 or 1, and a choice is its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i32),
    Text(String),
}

impl Setting {
    pub(crate) fn default(&self) -> Value {
        match self.kind {
            Kind::Toggle { default } => Value::Number(default.into()),
            Kind::Number { default, .. } => Value::Number(default),
            Kind::Choice { default, .. } => Value::Number(default as i32),
            Kind::Text { default } => Value::Text(default.to_owned()),
        }
    }

    /// The value one notch to the left or right. Numbers stop at their ends; choices go round.
    pub(crate) fn stepped(&self, value: i32, direction: i32) -> i32 {
        match self.kind {
            Kind::Toggle { .. } => 1 - value,
            Kind::Number { min, max, step, .. } => (value + direction * step).clamp(min, max),
            Kind::Choice { names, .. } => (value + direction).rem_euclid(names.len() as i32),
            Kind::Text { .. } => value,
        }
    }

    /// The word that stands for a value, if it has one.
    pub(crate) fn word(&self, value: i32) -> Option<&'static str> {
        match self.kind {
            Kind::Toggle { .. } => Some(if value == 0 { "off" } else { "on" }),
            Kind::Number { words, .. } => words.iter().find(|it| it.0 == value).map(|it| it.1),
            Kind::Choice { names, .. } => names.get(value as usize).copied(),
            Kind::Text { .. } => None,
        }
    }

    /// What the file accepts, in words.
    pub(super) fn expected(&self) -> String {
        match self.kind {
            Kind::Toggle { .. } => "true or false".to_owned(),
            Kind::Number { min, max, words, .. } => {
                let words = words.iter().map(|(_, word)| format!(", or \"{word}\""));
                format!("{min} to {max}{}", words.collect::<String>())
            }
            Kind::Choice { names, .. } => format!("one of {}", names.join(", ")),
            Kind::Text { .. } => "text in quotes".to_owned(),
        }
    }

    pub(super) fn read(&self, written: &toml_edit::Value) -> Option<Value> {
        let text = match written {
            toml_edit::Value::String(text) => text.value().clone(),
            toml_edit::Value::Integer(number) => number.value().to_string(),
            toml_edit::Value::Float(number) => number.value().to_string(),
            toml_edit::Value::Boolean(flag) => flag.value().to_string(),
            _ => return None,
        };
        let word = text.trim().to_lowercase();
        let is_word = |name: &str| name.eq_ignore_ascii_case(&word);
        let number = match self.kind {
            Kind::Text { .. } => return Some(Value::Text(text)),
            Kind::Toggle { .. } => match word.as_str() {
                "true" | "on" | "yes" | "1" => 1,
                "false" | "off" | "no" | "0" => 0,
                _ => return None,
            },
            Kind::Number { min, max, words, .. } => {
                let named = words.iter().find(|(_, name)| is_word(name)).map(|&(value, _)| value);
                named.or_else(|| word.parse().ok().filter(|value| (min..=max).contains(value)))?
            }
            Kind::Choice { names, .. } => names.iter().position(|name| is_word(name))? as i32,
        };
        Some(Value::Number(number))
    }

    pub(super) fn write(&self, value: &Value) -> toml_edit::Value {
        match (value, &self.kind) {
            // Left to itself, toml_edit would spread some texts over several lines.
            (Value::Text(text), _) => quote(text).parse().unwrap_or_else(|_| text.as_str().into()),
            (&Value::Number(flag), Kind::Toggle { .. }) => (flag != 0).into(),
            (&Value::Number(number), _) => {
                self.word(number).map_or_else(|| i64::from(number).into(), Into::into)
            }
        }
    }
}
