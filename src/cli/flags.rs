//! A flag for each of a game's declared options.

use std::ffi::OsStr;
use std::fmt::{self, Debug};

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};

use crate::sim::{Configurable, GameOption, Kind, Overrides};

/// The options of `C` that the command line gives.
pub(super) struct Flags<C: 'static>(pub(super) Overrides<C>);

impl<C> Flags<C> {
    pub(super) fn apply(&self, config: &mut C) -> anyhow::Result<()> {
        self.0.apply(config).map_err(|(key, cause)| anyhow::anyhow!("--{key}: {cause}"))
    }
}

impl<C> Debug for Flags<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.0.0.iter().map(|(option, text)| (option.key, text))).finish()
    }
}

fn flagged<C: Configurable>() -> impl Iterator<Item = &'static GameOption<C>> {
    C::OPTIONS.iter().copied().filter(|option| option.flag_value.is_some())
}

fn arg<C: Configurable>(option: &'static GameOption<C>) -> Arg {
    let range = match option.kind {
        Kind::Number { .. } | Kind::Time { .. } => format!(" [{}]", option.kind.expected()),
        _ => String::new(),
    };
    Arg::new(option.key)
        .long(option.key)
        .value_name(option.flag_value.unwrap_or_default())
        .help(format!("{}{range}", option.help.trim_end_matches('.')))
        .value_parser(Checker(option))
}

impl<C: Configurable> clap::Args for Flags<C> {
    fn augment_args(command: Command) -> Command {
        command.args(flagged::<C>().map(arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: Configurable> clap::FromArgMatches for Flags<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |option: &'static GameOption<C>| {
            Some((option, matches.get_one::<String>(option.key)?.clone()))
        };
        Ok(Self(Overrides(flagged().filter_map(given).collect())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Makes a value that no game could take an error of usage.
#[derive(Clone)]
struct Checker<C: 'static>(&'static GameOption<C>);

impl<C: Configurable> TypedValueParser for Checker<C> {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let option = self.0;
        let check = move |text: String| match option.depends_on_others {
            true => Ok(text),
            false => option.set_value(&mut C::default(), &text).map(|()| text),
        };
        StringValueParser::new().try_map(check).parse_ref(command, arg, value)
    }

    /// For `--help` and for completions.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let Kind::Choice { names, .. } = self.0.kind else { return None };
        let is_listed = self.0.flag_value?.contains('|') || names.iter().any(|it| it.contains(' '));
        (!is_listed).then(|| Box::new(names.iter().map(PossibleValue::new)) as Box<_>)
    }
}
