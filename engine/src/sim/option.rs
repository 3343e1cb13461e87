//! An option of a game, declared once for its flag, its header key and its row on the set-up screen.

use super::{BadValue, Header, Kind, LineError, Value};

/// One option of the configuration `C`. Every source of options sets it through [`Self::apply`].
pub struct GameOption<C> {
    /// Its key in a record's header, and its flag after `--`.
    pub key: &'static str,
    /// What `--help` calls its value, or `None` if only a record gives it.
    pub(crate) flag_value: Option<&'static str>,
    /// Its row on the set-up screen.
    pub label: &'static str,
    /// One or two sentences, for that row and for `--help`.
    pub help: &'static str,
    /// A toggle or a number is checked against this. `set` checks a choice or a text itself.
    pub kind: Kind,
    /// Whether it applies, given the earlier options. If not, the error says what it needs.
    pub applies: fn(&C) -> Result<(), &'static str>,
    pub set: fn(&mut C, Given<'_>) -> Result<(), BadValue>,
    /// Its value in a header, or `None` to leave it out.
    pub get: fn(&C) -> Option<String>,
    /// Whether a value can be validated only together with the earlier options.
    pub(crate) depends_on_others: bool,
}

/// The value that is passed to an option's setter.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub text: &'a str,
    /// What the text stands for if the option is a number, or a toggle as 0 or 1.
    pub number: i32,
}

impl Given<'_> {
    pub fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(self) -> Result<T, BadValue> {
        self.text.parse().map_err(BadValue::new)
    }
}

impl<C> GameOption<C> {
    /// A text that always applies and has no flag. A declaration fills in the rest.
    pub(crate) const BLANK: Self = Self {
        key: "",
        flag_value: None,
        label: "",
        help: "",
        kind: Kind::Text { default: "" },
        applies: |_| Ok(()),
        set: |_, _| Ok(()),
        get: |_| None,
        depends_on_others: false,
    };

    pub fn applies_to(&self, config: &C) -> bool {
        (self.applies)(config).is_ok()
    }

    /// Checks that the option applies and that the value is valid, and sets it.
    pub fn apply(&self, config: &mut C, text: &str) -> Result<(), BadValue> {
        (self.applies)(config).map_err(BadValue::new)?;
        self.set_value(config, text)
    }

    /// Checks the value and sets it, whether or not the option applies.
    pub(crate) fn set_value(&self, config: &mut C, text: &str) -> Result<(), BadValue> {
        let number = match (self.kind, self.kind.read(text)) {
            (Kind::Toggle { .. }, None) => return Err(BadValue::expected("yes or no", text)),
            (Kind::Number { .. } | Kind::Time { .. }, None) => {
                let range = self.kind.expected();
                return Err(BadValue::expected(format_args!("a number from {range}"), text));
            }
            (_, Some(Value::Number(number))) => number,
            _ => 0,
        };
        (self.set)(config, Given { text: text.trim(), number })
    }
}

/// A configuration whose options are declared.
pub trait Configurable: Clone + Default + 'static {
    /// In the order in which they are set and written.
    const OPTIONS: &'static [&'static GameOption<Self>];

    /// Sets each option that a header gives.
    ///
    /// With `ignores_unused`, an option that does not apply is checked and ignored, not rejected.
    fn read_options(&mut self, header: &Header<'_>, ignores_unused: bool) -> Result<(), LineError> {
        for option in Self::OPTIONS {
            let Some(text) = header.get::<String>(option.key)? else { continue };
            let outcome = if ignores_unused && !option.applies_to(self) {
                option.set_value(&mut self.clone(), &text)
            } else {
                option.apply(self, &text)
            };
            outcome.map_err(|cause| header.reject(option.key, cause))?;
        }
        Ok(())
    }

    /// The header lines of the options that apply.
    fn write_options(&self) -> Vec<(&'static str, String)> {
        let used = Self::OPTIONS.iter().filter(|option| option.applies_to(self));
        used.filter_map(|option| Some((option.key, (option.get)(self)?))).collect()
    }
}

/// Fills `keys`, from `start` on, with the keys of some options. For building `Config::KEYS`.
pub(crate) const fn with_keys<C, const N: usize>(
    mut keys: [&'static str; N],
    start: usize,
    options: &[&GameOption<C>],
) -> [&'static str; N] {
    let mut index = 0;
    while index < options.len() {
        keys[start + index] = options[index].key;
        index += 1;
    }
    keys
}
