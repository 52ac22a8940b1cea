//! Makes a flag of each row of the tables of settings, and hands its value back to that row.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use linecall_records::{Datum, Game, Options, Setting, Takes, cores};

/// Shows some names in `--help` and in completions, and leaves it to the setting to check them.
#[derive(Clone)]
struct Suggesting(Vec<&'static str>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// The flag as it is typed.
fn flag(setting: &Setting) -> String {
    let start = match setting.takes {
        _ if setting.flag.len() == 1 => "-",
        Takes::SwitchOff => "--no-",
        _ => "--",
    };
    start.to_owned() + &setting.flag.replace('_', "-")
}

pub(super) fn arg(setting: &Setting, game: Game) -> Arg {
    let (arg, flag) =
        (Arg::new(setting.name).help(setting.help).help_heading(setting.heading), flag(setting));
    let arg = match flag.strip_prefix("--") {
        Some(long) => arg.long(long.to_owned()),
        None => arg.short(flag.chars().last()),
    };
    match setting.takes {
        Takes::Switch | Takes::SwitchOff => arg.action(ArgAction::SetTrue),
        Takes::Number(name) => arg.value_name(name),
        Takes::Text(name) => arg.value_name(name).allow_hyphen_values(true),
        Takes::Choice(name, choices) => {
            arg.value_name(name).value_parser(Suggesting(choices(game)))
        }
        Takes::Steps(default) => {
            arg.value_name("STEPS").help(format!("{} [default: {default}]", setting.help))
        }
        Takes::Pairs(name) => arg.value_name(name).action(ArgAction::Append),
    }
}

/// Gives the options those of these settings whose flags were given. An error names the flag.
pub(super) fn apply<'a>(
    settings: impl Iterator<Item = &'a Setting>,
    matches: &ArgMatches,
    options: &mut Options,
) -> Result<(), String> {
    options.threads = cores();
    for setting in settings {
        let Some(value) = value(setting, matches)? else { continue };
        let flag = flag(setting);
        options.set(setting.name, &flag, &value).map_err(|problem| match problem.to_string() {
            why if why.starts_with(&flag) => why,
            why => format!("{flag}: {why}"),
        })?;
    }
    Ok(())
}

fn value(setting: &Setting, matches: &ArgMatches) -> Result<Option<Datum>, String> {
    let name = setting.name;
    Ok(match setting.takes {
        Takes::Switch => matches.get_flag(name).then_some(Datum::Flag(true)),
        Takes::SwitchOff => matches.get_flag(name).then_some(Datum::Flag(false)),
        Takes::Pairs(shape) => {
            let pair = |text: &String| {
                let parts = text
                    .split_once('=')
                    .ok_or_else(|| format!("{}: expected {shape}", flag(setting)));
                parts.map(|(key, value)| (key.into(), Datum::Text(value.into())))
            };
            let pairs = matches.get_many(name).map(|pairs| pairs.map(pair).collect());
            pairs.transpose()?.map(Datum::Fields)
        }
        _ => matches.get_one(name).cloned().map(Datum::Text),
    })
}
