//! A game's options as flags of the command line.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::{BadValue, Configurable, GameOption, Kind};

type CheckValue = Arc<dyn Fn(&str) -> Result<(), BadValue> + Send + Sync>;

/// An option as the command line sees it, with its game's types erased.
#[derive(Clone)]
pub struct Flag {
    pub key: &'static str,
    /// What `--help` calls its value.
    pub value_name: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    /// Rejects a value that is invalid whatever the other options are.
    pub check: CheckValue,
    /// The keys of flags that cannot be given with it.
    pub conflicts: &'static [&'static str],
}

impl Flag {
    /// A flag whose value is a `T`.
    pub fn of<T: FromStr<Err: Display>>(
        key: &'static str,
        value_name: &'static str,
        help: &'static str,
    ) -> Self {
        let check = Arc::new(|text: &str| text.parse::<T>().map(drop).map_err(BadValue::new));
        Self { key, value_name, help, kind: Kind::Text { default: "" }, check, conflicts: &[] }
    }

    /// A flag for each of a configuration's options that has one.
    pub fn all<C: Configurable>() -> Vec<Self> {
        let flag = |&option: &&'static GameOption<C>| {
            let check = Arc::new(move |text: &str| match option.depends_on_others {
                true => Ok(()),
                false => option.set_value(&mut C::default(), text),
            });
            let GameOption { key, help, kind, .. } = *option;
            Some(Self { key, value_name: option.flag_value?, help, kind, check, conflicts: &[] })
        };
        C::OPTIONS.iter().filter_map(flag).collect()
    }
}

/// The values that a command line gives to some flags, by key.
#[derive(Clone, Debug, Default)]
pub struct FlagValues(pub Vec<(&'static str, String)>);

impl FlagValues {
    pub fn get(&self, key: &str) -> Option<&str> {
        Some(&self.0.iter().find(|(given, _)| *given == key)?.1)
    }

    /// The value of a flag made by [`Flag::of`], which has checked it.
    pub fn parse<T: FromStr>(&self, key: &str) -> Option<T> {
        self.get(key)?.parse().ok()
    }

    /// Sets each option that has a value here. An error names the invalid flag.
    pub fn apply<C: Configurable>(&self, config: &mut C) -> Result<(), BadValue> {
        C::OPTIONS.iter().try_for_each(|option| {
            let outcome = self.get(option.key).map_or(Ok(()), |text| option.apply(config, text));
            outcome.map_err(|cause| BadValue::new(format_args!("--{}: {cause}", option.key)))
        })
    }
}
