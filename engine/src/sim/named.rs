//! Enums that are written as one word in records, settings and arguments.

use super::excerpt;

/// A word that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not one of: {}", choices.join(", "))]
pub struct UnknownName {
    found: String,
    choices: &'static [&'static str],
}

impl UnknownName {
    pub fn new(found: &str, choices: &'static [&'static str]) -> Self {
        Self { found: excerpt(found), choices }
    }
}

/// The choice that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    choices
        .into_iter()
        .map(|choice| (strsim::osa_distance(&word, choice), choice))
        .filter(|&(distance, choice)| distance <= 1 + choice.len() / 4)
        .min()
        .map(|(_, choice)| choice)
}

/// Declares an enum with `ALL`, `NAMES`, `name`, `Display` and a `FromStr` that ignores case.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal),+ $(,)?
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        $visibility enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl $name {
            /// Every value, in order.
            $visibility const ALL: &'static [Self] = &[$(Self::$variant),+];
            #[doc(hidden)]
            $visibility const NAMES: &'static [&'static str] = &[$($word),+];

            /// The word that stands for this value in text.
            #[doc(hidden)]
            $visibility const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::sim::UnknownName;

            fn from_str(word: &str) -> Result<Self, $crate::sim::UnknownName> {
                let word = word.trim();
                Self::ALL
                    .iter()
                    .copied()
                    .find(|value| value.name().eq_ignore_ascii_case(word))
                    .ok_or_else(|| $crate::sim::UnknownName::new(word, Self::NAMES))
            }
        }
    };
}
pub use named_enum;
