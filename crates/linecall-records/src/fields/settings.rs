//! The settings that a record, or a caller, gives as fields.

use std::borrow::Cow;
use std::str::FromStr;

use linecall::connect::{Player, RunLength, Shape, Starter};
use linecall::dominoes::{Set, Setting, UnknownName};

use super::binding::{Binding, Fields, Row};
use crate::limits::{MAX_NUMBER, MAX_POINTS};
use crate::model::options::{BoardOptions, TileOptions};
use crate::model::problem::{Code, Problem, Result};
use crate::model::request::Subject;
use crate::model::roles::{Game, Role, RoleMap};
use crate::model::symbols::Symbols;
use crate::model::words::{listed, printable, quote};
use crate::syntax::value::{Kind, Value};

/// The settings that may stand in a hand's `rules`.
pub(super) const HAND_RULES: [Role; 8] = [
    Role::Set,
    Role::HandSize,
    Role::Reserve,
    Role::Points,
    Role::Opener,
    Role::BlockWinner,
    Role::Teams,
    Role::Capicua,
];

/// Those that may stand there too, and are a match's.
pub(super) const MATCH_RULES: [Role; 2] = [Role::Target, Role::NextLead];

/// Whether a verb reads this setting.
pub(crate) fn is_used(role: Role, subject: Subject) -> bool {
    match role {
        Role::Ring | Role::Start | Role::AllowRepeats => subject == Subject::LooseTiles,
        Role::HandSize
        | Role::Reserve
        | Role::Points
        | Role::Opener
        | Role::BlockWinner
        | Role::Teams
        | Role::Capicua
        | Role::Target
        | Role::NextLead => subject == Subject::Hands,
        _ => role.is_setting() && role.is_in(subject.game()),
    }
}

/// Whether a setting can have this value.
pub(crate) fn is_valid(role: Role, value: Value<'_>, game: Game) -> bool {
    check(role, value, game).is_ok()
}

pub(super) fn check(role: Role, value: Value<'_>, game: Game) -> Result<()> {
    match game {
        // A size of 0 is meant as a size.
        Game::Connect if matches!(role, Role::Rows | Role::Columns | Role::X) => {
            value.integer().map(drop)
        }
        Game::Connect => set_for_boards(role, value, &mut BoardOptions::default()),
        Game::Dominoes => set_for_tiles(role, value, &mut TileOptions::default()),
    }
}

fn given<'a>(fields: &Fields<'a>) -> impl Iterator<Item = (Role, Value<'a>)> {
    let settings = Role::ALL[Role::Rows as usize..].iter().copied();
    settings.filter_map(|role| Some((role, fields.get(role)?)))
}

/// Adds the flag that leaves a field which was not meant to have its role.
pub(super) fn or_leave(role: Role, map: &RoleMap) -> impl Fn(Problem) -> Problem {
    move |problem| {
        let is_worth_it = role != Role::Rules
            && problem.hint().is_none()
            && problem.kind() == Code::BadField
            && map.field(role).is_none();
        problem.with_any_hint(
            is_worth_it.then(|| format!("if it means something else, use {}", role.flag(""))),
        )
    }
}

#[inline]
pub(crate) fn for_boards<'a>(
    fields: &Fields<'_>,
    flags: &'a BoardOptions,
    map: Option<&RoleMap>,
) -> Result<Cow<'a, BoardOptions>> {
    let mut options = Cow::Borrowed(flags);
    if fields.binding.has_settings {
        for (role, value) in given(fields) {
            let outcome = set_for_boards(role, value, options.to_mut())
                .map_err(|problem| value.blame(problem));
            outcome.map_err(|problem| {
                map.iter().fold(problem, |problem, map| or_leave(role, map)(problem))
            })?;
        }
    }
    Ok(options)
}

fn set_for_boards(role: Role, value: Value<'_>, options: &mut BoardOptions) -> Result<()> {
    let shape = options.shape;
    match role {
        Role::Rows => {
            (options.shape, options.sides_given[0]) =
                (Shape::new(value.count()?, shape.columns())?, true)
        }
        Role::Columns => {
            (options.shape, options.sides_given[1]) =
                (Shape::new(shape.rows(), value.count()?)?, true)
        }
        Role::X => options.x = RunLength::new(value.count()?)?,
        Role::First => options.starter = starter(value)?,
        Role::Base => options.base = Some(base(value)?),
        Role::Symbols => options.symbols = Some(symbols(value)?),
        Role::BottomFirst => (options.order.bottom_first, options.habits) = (value.flag()?, None),
        Role::ColumnMajor => (options.order.column_major, options.habits) = (value.flag()?, None),
        Role::Gravity => options.gravity = value.flag()?,
        _ => {}
    }
    Ok(())
}

/// The options for an episode's boards, with the size and X among these values. An episode has one
/// layout whatever the flags say, and in it a floating piece makes a wrong board.
pub(super) fn of_episode<'a>(
    values: impl IntoIterator<Item = Value<'a>>,
    flags: &BoardOptions,
) -> Result<BoardOptions> {
    let mut options = BoardOptions {
        shape: flags.shape,
        x: flags.x,
        gravity: false,
        sides_given: [true; 2],
        ..BoardOptions::default()
    };
    for value in values.into_iter().filter_map(Value::present) {
        if let Some(role @ (Role::Rows | Role::Columns | Role::X)) =
            Role::named(value.name, Game::Connect)
        {
            set_for_boards(role, value, &mut options).map_err(|problem| value.blame(problem))?;
        }
    }
    Ok(options)
}

/// The same with OpenSpiel's name for a game, such as `connect_four(rows=5)`, which has the last word.
pub(crate) fn of_open_spiel<'a>(
    values: impl IntoIterator<Item = Value<'a>>,
    game: &'a str,
    flags: &BoardOptions,
) -> Result<BoardOptions> {
    let parameters = game.split(['(', ',', ')']).filter_map(|part| part.split_once('='));
    of_episode(
        values.into_iter().chain(parameters.map(|(name, value)| Value::cell(name, value))),
        flags,
    )
}

fn starter(value: Value<'_>) -> Result<Starter> {
    match value.integer() {
        Ok(1) => Ok(Starter::Known(Player::First)),
        Ok(2) => Ok(Starter::Known(Player::Second)),
        _ if value.text() == "either" => Ok(Starter::Either),
        _ => Err(value.is_not("1, 2 or \"either\"")),
    }
}

fn base(value: Value<'_>) -> Result<u8> {
    match value.integer() {
        Ok(base @ (0 | 1)) => Ok(base as u8),
        _ => Err(value.is_not("0 or 1")),
    }
}

fn symbols(value: Value<'_>) -> Result<Symbols> {
    let symbols = match value.typed().kind() {
        Kind::List => Symbols::new(&value.each(|symbol| Ok(symbol.text()))?),
        _ => value.text().parse(),
    };
    symbols.map_err(|_| value.is_not("three different symbols"))
}

/// Takes those of the settings that are `wanted`. They stand beside the other fields, or in
/// `rules` as an object with a `preset`.
pub(crate) fn for_tiles<'a>(
    fields: &Fields<'_>,
    flags: &'a TileOptions,
    wanted: impl Fn(Role) -> bool,
    map: Option<&RoleMap>,
) -> Result<Cow<'a, TileOptions>> {
    let mut options = Cow::Borrowed(flags);
    for (role, value) in given(fields).filter(|&(role, _)| wanted(role)) {
        let outcome = set_for_tiles(role, value, options.to_mut());
        outcome.map_err(|problem| {
            map.iter().fold(problem, |problem, map| or_leave(role, map)(problem))
        })?;
    }
    Ok(options)
}

fn set_for_tiles(role: Role, value: Value<'_>, options: &mut TileOptions) -> Result<()> {
    let (settings, wanted) = (&mut options.settings, &mut options.wanted);
    match role {
        Role::Rules if value.typed().kind() == Kind::Object => {
            let rules = value.object()?;
            rules.read("preset", |name| name_rules(name, options))?;
            let binding = Binding::new(
                rules.members.iter().map(|member| member.name),
                &RoleMap::default(),
                Game::Dominoes,
            )?;
            let fields = Fields { binding: &binding, row: Row::Members(&rules.members) };
            let is_rule = |role| HAND_RULES.contains(&role) || MATCH_RULES.contains(&role);
            let is_unknown = |&(field, member): &(usize, &Value<'_>)| {
                member.present().is_some()
                    && !member.is_named("preset")
                    && !binding.role_of(field).is_some_and(is_rule)
            };
            if let Some((_, unknown)) = rules.members.iter().enumerate().find(is_unknown) {
                let known: Vec<_> =
                    HAND_RULES.iter().chain(&MATCH_RULES).map(|role| role.name()).collect();
                let problem = Code::BadField.because(format!("{} is no rule", quote(unknown.name)));
                let hint = format!("the keys of rules are preset, {}", listed(&known, "and"));
                return Err(problem.at(unknown.name).with_hint(hint));
            }
            *options = for_tiles(&fields, options, is_rule, None)?.into_owned();
        }
        Role::Rules => name_rules(value, options)?,
        Role::Teams => settings.push(Setting::Teams(value.flag()?)),
        Role::Capicua => settings.push(Setting::Capicua(points(value, 0)?)),
        Role::Target => options.target = Some(points(value, 1)?),
        Role::NextLead => options.next_lead = named(value)?,
        Role::Set => settings
            .push(Setting::Set(Set::new(number(value)?).map_err(|_| value.is_not("a set"))?)),
        Role::HandSize => settings.push(Setting::HandSize(value.count()?)),
        Role::Reserve => settings.push(Setting::Reserve(value.count()?)),
        Role::Points => settings.push(Setting::Points(named(value)?)),
        Role::Opener => settings.push(Setting::Opener(named(value)?)),
        Role::BlockWinner => settings.push(Setting::BlockWinner(named(value)?)),
        Role::Ring => wanted.ring = value.flag()?,
        Role::AllowRepeats => wanted.allow_repeats = value.flag()?,
        Role::Start => wanted.start = Some(number(value)?),
        _ => {}
    }
    Ok(())
}

fn name_rules(name: Value<'_>, options: &mut TileOptions) -> Result<()> {
    options.name_rules(&name.text()).map_err(|why| {
        name.blame(Code::BadField.because(format!("{}: {why}", printable(name.name))))
    })
}

fn points(value: Value<'_>, least: u32) -> Result<u32> {
    let points =
        u32::try_from(value.points()?).ok().filter(|points| (least..=MAX_POINTS).contains(points));
    points
        .ok_or_else(|| value.is_not(&format!("a number from {least} to the limit of {MAX_POINTS}")))
}

/// A number that a tile can show.
pub(super) fn number(value: Value<'_>) -> Result<u8> {
    let number = value.count()?.try_into().ok().filter(|&number| number <= MAX_NUMBER);
    number.ok_or_else(|| value.is_not(&format!("a number from 0 to the limit of {MAX_NUMBER}")))
}

fn named<T: FromStr<Err = UnknownName>>(value: Value<'_>) -> Result<T> {
    let refuse = |error: UnknownName| {
        value.blame(Code::BadField.because(format!("{}: {error}", printable(value.name))))
    };
    value.text().parse().map_err(refuse)
}
