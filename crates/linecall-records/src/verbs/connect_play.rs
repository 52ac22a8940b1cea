//! The settings of a tournament between programs, which `linecall-arena` runs.

use super::connect_convert;
use super::flags::{Flag, seconds, seed, within};
use super::verb::{Effort, Rule, Verb};
use crate::limits::{MAX_GAMES, MAX_OPENINGS};
use crate::model::form::Form;
use crate::model::play::OpeningSource;
use crate::model::setting::Takes;

pub(super) const VERB: Verb = Verb {
    name: "connect play",
    about: Some("Run a tournament between programs, and give the standings"),
    examples: &[
        "agents/*.py greedy --output games.jsonl",
        "new=v2/main.py old=v1/main.py --openings 100",
        "'./bot --depth 6' random solver:0.8 --gauntlet",
    ],
    flags: &[
        Flag::new(
            "openings",
            Takes::Text("N|PATH"),
            "How many balanced openings each pairing plays from both sides, or a file of them; 0 is the empty board [default: 10]",
            |options, given| {
                options.play.openings = match given.text().parse::<f64>() {
                    Ok(_) => OpeningSource::Drawn(within(0..=MAX_OPENINGS, given)?),
                    Err(_) => OpeningSource::Read(given.text().into()),
                };
                Ok(())
            },
        ),
        Flag::new(
            "rounds",
            Takes::Number("N"),
            "How often to play each opening, for players that vary [default: 1]",
            |options, given| within(1..=MAX_GAMES, given).map(|count| options.play.rounds = count),
        ),
        Flag::new(
            "gauntlet",
            Takes::Switch,
            "The first player meets the others, and they do not meet",
            |options, given| given.flag().map(|is| options.play.is_gauntlet = is),
        ),
        Flag::new(
            "shard",
            Takes::Text("K/N"),
            "Play only the Kth of N shares of the games, as one of N machines",
            |options, given| {
                let text = given.text();
                let numbers = text.split_once('/').map(|(a, b)| [a, b].map(|it| it.trim().parse()));
                options.play.shard = match numbers {
                    Some([Ok(own @ 1..), Ok(all)]) if own <= all => [own - 1, all],
                    _ => {
                        return Err(
                            given.is_not("a share from 1, and how many there are, as in 1/4")
                        );
                    }
                };
                Ok(())
            },
        ),
        seed(
            "The same seed gives the same openings, and the same lots to the players [default: 0]",
        ),
        MOVE_TIME,
        OVERAGE,
        PYTHON,
    ],
    forms: &[Form::Jsonl],
    rule: Rule::Nothing,
    effort: Effort::Solver,
    ..connect_convert::VERB
};

const PLAYERS: Option<&str> = Some("Players");

pub(super) const MOVE_TIME: Flag = Flag::new(
    "move_time",
    Takes::Number("S"),
    "The seconds for each move [default: 2]",
    |options, given| {
        let time = seconds(given).ok().filter(|time| !time.is_zero());
        options.play.move_time = time.ok_or_else(|| given.is_not("a number of seconds above 0"))?;
        Ok(())
    },
)
.under(PLAYERS);

pub(super) const OVERAGE: Flag = Flag::new(
    "overage",
    Takes::Number("S"),
    "Each player's bank of seconds for a game, which pays for loading and for what goes over [default: 60]",
    |options, given| seconds(given).map(|time| options.play.overage = time),
)
.under(PLAYERS);

pub(super) const PYTHON: Flag = Flag::new(
    "python",
    Takes::Text("PATH"),
    "The interpreter of Python agents, which needs only what they import [default: python3]",
    |options, given| {
        options.play.python = given.text().into();
        Ok(())
    },
)
.under(PLAYERS);
