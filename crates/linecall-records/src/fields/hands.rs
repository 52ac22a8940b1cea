//! A hand or a match of dominoes, from its fields.

use linecall::dominoes::{Deed, Fives, MatchRecord, On, Preset, RoundRecord, Rules, Set, Step};

use super::hand_claims::{Written, add_claims, claim_of_match, remaining};
use crate::schema::profile::holds_ends;

use super::seating::{Seating, names_in};
use crate::model::game::Game;
use crate::model::game_options::TileOptions;

use crate::model::problem::{Code, Result};
use crate::model::record::{Hands, Play, Sink};
use crate::model::remedy::Change;
use crate::model::request::{Request, Subject};
use crate::model::roles::{Role, RoleMap};
use crate::model::vocabulary::tile_number;
use crate::model::words::quote;
use crate::notation::entries;
use crate::notation::sheet_words::members;
use crate::notation::tiles::{items_of, starts_high, tile_of, tiles_of};
use crate::schema::binding::{Binding, Fields, Row};
use crate::schema::settings;
use crate::syntax::value::{Kind, Object, Value};

/// The keys that are read in a hand of a match, and in a move.
pub(super) const KEYS_OF_A_HAND: &[&str] =
    &["hands", "moves", "result", "winner", "points", "remaining", "boneyard"];
pub(super) const KEYS_OF_A_MOVE: &[&str] =
    &["player", "move", "tile", "on", "score", "draw", "pass", "end", "side"];
/// The other names of `on`.
pub(crate) const ENDS: [&str; 2] = ["end", "side"];

/// A hand may have no moves if something stands `instead` of them: its result, or a deal that is to be searched.
fn moves_of<'a>(moves: Option<Value<'a>>, instead: Option<Value<'a>>) -> Result<Vec<Object<'a>>> {
    match moves {
        Some(moves) => items_of(moves)?.into_iter().map(Value::object).collect(),
        None => instead
            .map(|_| Vec::new())
            .ok_or_else(|| Code::MissingField.because("this hand has no moves")),
    }
}

/// The hands of a match, if the record is one.
pub(super) fn rounds<'a>(fields: &Fields<'a>) -> Option<Value<'a>> {
    let is_of_hands =
        |rounds: &Value<'_>| rounds.at_path("0").is_some_and(|first| first.kind() == Kind::Object);
    fields
        .get(Role::Rounds)
        .filter(|rounds| fields.get(Role::Hands).is_none() && is_of_hands(rounds))
}

/// `points` are those beside a winner.
pub(super) fn read(
    fields: &Fields<'_>,
    points: Option<Value<'_>>,
    options: &TileOptions,
    request: &Request,
    sink: &mut dyn Sink,
) -> Result<Play> {
    let (is_audit, map, mut rules) =
        (request.subject == Subject::Hands, &request.options.map, options.rules());
    if !is_audit {
        rules.set = options.loose_set();
    }
    let (result, winner, rounds) =
        (fields.get(Role::Result), fields.get(Role::Winner), rounds(fields));
    let players = fields.get(Role::Players).or_else(|| rounds?.at_path("0.players")?.present());
    let written = match rounds {
        None => vec![Written {
            hands: fields.get(Role::Hands),
            moves: moves_of(
                fields.get(Role::Moves),
                result.or(winner).or(fields.get(Role::Hands).filter(|_| request.is_for_search)),
            )?,
            remaining: fields.get(Role::Remaining),
            boneyard: fields.get(Role::Boneyard),
            result,
            winner,
            points,
        }],
        Some(rounds) => rounds.each(|round| {
            let round = round.object()?;
            if is_audit {
                check_settings(&round, players, options)?;
            }
            let (hands, result, winner) =
                (round.get("hands")?, round.get("result")?, round.get("winner")?);

            Ok(Written {
                hands,
                moves: moves_of(round.get("moves")?, result.or(winner))
                    .map_err(|problem| round.whole.blame(problem))?,
                result,
                winner,
                points: round.get("points")?,
                remaining: round.get("remaining")?.filter(|_| !map.is_off(Role::Remaining)),
                boneyard: round.get("boneyard")?.filter(|_| !map.is_off(Role::Boneyard)),
            })
        })?,
    };
    let mover = |next| in_move(next, Role::Player, map)?.ok_or_else(|| next.lacks("player"));
    let movers = written.iter().map(|hand| hand.moves.iter().map(mover).collect());
    let movers: Vec<Vec<_>> = movers.collect::<Result<_>>()?;
    let mut ends = Vec::new();
    for key in ENDS.into_iter().filter(|_| map.field(Role::On).is_none()) {
        let all =
            written.iter().zip(&movers).flat_map(|(hand, movers)| hand.moves.iter().zip(movers));
        let values = all.filter_map(|(next, mover)| Some((next.get(key).ok()??, mover.text())));
        ends.extend(holds_ends(values)?.then_some(key));
    }
    // With no moves, only the results name the players.
    let has_no_moves = movers.iter().all(Vec::is_empty);
    let winners = has_no_moves.then(|| {
        Vec::from_iter(written.iter().flat_map(Written::named_sides).map(|side| vec![side]))
    });
    if rules.teams
        && players.is_none()
        && winners.as_ref().is_some_and(|winners| !winners.is_empty())
    {
        if let Some(player) =
            winners.iter().flatten().flatten().find(|side| members(&side.text()).len() == 1)
        {
            let problem = Code::MissingField
                .because(format!("nothing shows whose partner {} is", quote(&player.text())));
            return Err(player.blame(problem.with_hint("start with a line such as `Ann & Cy vs Bo & Di` or `Us vs Them`, or list the `players`")));
        }
        rules.teams = false;
    }
    // The names of some hands do not seat the other players.
    let is_of_all = |hands: &Value<'_>| {
        let has = |hands: &Object<'_>, mover: &Value<'_>| {
            mover.kind() == Kind::Number
                || hands.members.iter().any(|hand| hand.is_named(&mover.text()))
        };
        !request.is_for_search
            || hands.object().ok().is_none_or(|hands| {
                hands.members.len() > 1 && movers.iter().flatten().all(|mover| has(&hands, mover))
            })
    };
    let seating = Seating::new(
        players,
        written.iter().find_map(|hand| hand.hands).filter(is_of_all),
        winners.as_ref().unwrap_or(&movers),
        &rules,
        request.has_structs,
        sink,
    )?;

    let (mut records, unmapped) = (Vec::with_capacity(written.len()), RoleMap::default());
    for (hand, movers) in written.iter().zip(movers) {
        let what = "a hand for each player";
        let held = |held: Option<Value<'_>>| {
            held.and_then(Value::present).map(|tiles| tiles_of(tiles, rules.set)).transpose()
        };
        let some_hands = match hand.hands.filter(|_| request.is_for_search) {
            Some(hands) => seating
                .places(hands, None, what)?
                .into_iter()
                .map(held)
                .collect::<Result<Vec<_>>>()?,
            None => Vec::new(),
        };
        let some_hands = Vec::from_iter(
            some_hands.into_iter().map(|tiles| tiles.filter(|tiles| !tiles.is_empty())),
        );
        let deal = hand.hands.filter(|_| !some_hands.contains(&None));
        let step = |(next, mover)| {
            let mut step = read_move(
                next,
                seating.seat(mover)?,
                &rules,
                [deal.is_some(), std::ptr::eq(next, &hand.moves[0])],
                map,
                &ends,
            )?;
            if let Some(claim) = in_move(next, Role::Score, map)?.filter(|_| is_audit) {
                step.score = score(claim, &rules).map_err(settings::or_leave(Role::Score))?;
            }
            Ok(step)
        };
        let mut record = RoundRecord::new(
            rules,
            seating.seats,
            hand.moves.iter().zip(movers).map(step).collect::<Result<_>>()?,
        );
        // How the lead lies matters only to moves that say left or right.
        let has_ends = record.moves.iter().any(|step| step.end.is_some());
        record.moves.iter_mut().skip(has_ends.into()).for_each(|step| step.is_reversed = false);
        // Many files have a count or a remark under that name, which only a search must understand.
        record.boneyard = match hand
            .boneyard
            .filter(|tiles| tiles.kind() != Kind::Number)
            .map(|tiles| tiles_of(tiles.typed(), rules.set))
        {
            Some(Err(problem)) if request.is_for_search => {
                return Err(settings::or_leave(Role::Boneyard)(problem));
            }
            read => read.and_then(Result::ok).unwrap_or_default(),
        };
        record.some_hands = if deal.is_some() { Vec::new() } else { some_hands };
        if let Some(hands) = deal {
            let dealt = seating.in_order(hands, None, what)?;
            if dealt.len() != seating.seats {
                return Err(hands.is_not("as many hands as the match has players"));
            }
            record = record.dealt(
                dealt.into_iter().map(|tiles| tiles_of(tiles, rules.set)).collect::<Result<_>>()?,
            );
        }
        if is_audit {
            add_claims(
                &mut record,
                hand,
                &seating,
                if rounds.is_some() { &unmapped } else { map },
                sink,
            )?;
            let held = hand.remaining.map(|held| remaining(held, &seating, &rules)).transpose();
            record.remaining =
                held.map_err(settings::or_leave(Role::Remaining))?.unwrap_or_default();
            if let Some(result) =
                hand.result.filter(|_| rounds.is_none() && record.totals.is_some())
            {
                return Err(result
                    .blame(Code::BadField.because("only a hand of a match has `totals_after`")));
            }
        }
        records.push(record);
    }
    let hands = match rounds {
        None => Hands::One(records.swap_remove(0)),
        Some(_) => {
            let mut record = MatchRecord::new(options.target, options.next_lead(), records);
            claim_of_match(&mut record, result, winner, &seating, &rules, sink)?;
            Hands::Match(record)
        }
    };
    // With no deal, `convert` says how many seats there are by listing their numbers.
    let is_numbering =
        |names: &Vec<String>| names.iter().enumerate().all(|(seat, name)| name.parse() == Ok(seat));
    let has_deal = written.iter().any(|hand| hand.hands.is_some());
    let players = seating.names.filter(|names| has_deal || !is_numbering(names));
    Ok(Play { players, hands })
}

/// A role's value in a move. One that was made from a table's row has the role's own name.
fn in_move<'a>(object: &Object<'a>, role: Role, map: &RoleMap) -> Result<Option<Value<'a>>> {
    match map.field(role) {
        Some("") => Ok(None),
        Some(key) if object.entry(key)?.is_some() => object.get(key),
        _ => object.get(role.name()),
    }
}

/// Refuses a hand whose own rules or players are not those of its match.
fn check_settings(
    round: &Object<'_>,
    players: Option<Value<'_>>,
    options: &TileOptions,
) -> Result<()> {
    let names = round.members.iter().map(|member| member.name);
    let binding = Binding::new(names, &RoleMap::default(), Game::Dominoes)?;
    let fields = binding.of(Row::Members(&round.members));
    let differs = |value: Value<'_>| {
        let cause = format!("this hand's {} is not that of its match", quote(value.name));
        let hint = "give it once for all the hands, beside `rounds`";
        value.blame(Code::BadField.because(cause).with_hint(hint))
    };
    for role in Role::SETTINGS
        .iter()
        .copied()
        .filter(|&role| role == Role::Rules || settings::is_rule(role))
    {
        // In a hand, `points` may hold those that were scored, and `opener` who led.
        let is_setting = |&value: &Value<'_>| {
            !matches!(role, Role::Points | Role::Opener)
                || settings::set_for_tiles(role, value, &mut TileOptions::default()).is_ok()
        };
        if let Some(value) = fields.get(role).filter(is_setting)
            && let own = settings::for_tiles(&fields, options, |own| own == role)?
            && (own.rules(), own.target, own.next_lead())
                != (options.rules(), options.target, options.next_lead())
        {
            return Err(differs(value));
        }
    }
    let own = fields
        .get(Role::Players)
        .filter(|&own| names_in(own).is_some_and(|own| Some(own) != players.and_then(names_in)));
    own.map_or(Ok(()), |own| Err(differs(own)))
}

/// A move of this seat, without its score. Where the deal is known, a draw must name its tile.
/// `is_lead` says that it may be the lead, whose direction then matters. `ends` are the other names of `on` that are read.
pub(crate) fn read_move(
    object: &Object<'_>,
    seat: usize,
    rules: &Rules,
    [is_dealt, is_lead]: [bool; 2],
    map: &RoleMap,
    ends: &[&str],
) -> Result<Step> {
    let (set, is_pass) = (rules.set, object.read("pass", Value::flag)?.unwrap_or(false));
    let drawn = object.get("draw")?.filter(|drawn| drawn.text() != "false");
    let deed = match (in_move(object, Role::Tile, map)?, drawn, is_pass) {
        (Some(played), None, false) => {
            let (tile, mut on, mut at) = (tile_of(played, set)?, None, None);
            let others = ends.iter().map(|key| object.get(key));
            for place in [in_move(object, Role::On, map)]
                .into_iter()
                .chain(others)
                .filter_map(Result::transpose)
            {
                let place = place?;
                let is_alone = match (place.kind() == Kind::Text)
                    .then(|| entries::named_end(&place.text()))
                    .flatten()
                {
                    Some(named) => *at.get_or_insert(named) == named,
                    None => end(place, set).map(|named| *on.get_or_insert(named) == named)?,
                };
                is_alone
                    .then_some(())
                    .ok_or_else(|| place.is_not("the place that the move names already"))?;
            }
            let mut step = Step::new(seat, Deed::Play(tile, on));
            (step.end, step.is_reversed) = (at, is_lead && starts_high(&played.text()));
            return Ok(step);
        }
        (None, Some(drawn), false) if drawn.text() == "true" && is_dealt => {
            return Err(drawn
                .is_not("the tile that was drawn")
                .with_hint("to check only what the table shows, leave out the hands"));
        }
        (None, Some(drawn), false) => {
            Deed::Draw((drawn.text() != "true").then(|| tile_of(drawn, set)).transpose()?)
        }
        (None, None, true) => Deed::Pass,
        _ => return Err(object.whole.is_not("just one of tile, pass and draw")),
    };
    Ok(Step::new(seat, deed))
}

/// What a move claims to score.
fn score(claim: Value<'_>, rules: &Rules) -> Result<Option<i64>> {
    let named = [(Role::AllPass, rules.all_pass), (Role::OpeningPass, rules.opening_pass)];
    let named = named.iter().find(|it| claim.kind() == Kind::Text && claim.text() == it.0.name());
    let score = named.map_or_else(|| claim.points(), |it| Ok(it.1.into()))?;
    let may_score =
        rules.fives.is_some() || rules.pays_passes() || rules.capicua | rules.chuchazo != 0;
    let what = match named {
        _ if may_score && (named.is_none() || score > 0) => {
            return Ok(Some(score).filter(|&score| score != 0 || rules.fives.is_some()));
        }
        None if score == 0 => return Ok(None),
        None => score.to_string(),
        Some(_) => "a bonus for passes".into(),
    };
    let cause = format!("this move claims {what}, but under these rules no move scores that");
    let games = Fives::NAMES.iter().copied().chain([Preset::Dominican.name()]);
    Err(claim.blame(
        Code::BadField
            .because(cause)
            .suggesting_each(games.map(|name| vec![Change::set("rules", name)])),
    ))
}

fn end(on: Value<'_>, set: Set) -> Result<On> {
    let end = match (on.kind(), tile_number(&on)) {
        (Kind::List, _) => On::Tile(tile_of(on, set)?),
        (Kind::Number, Ok(number)) => On::Number(number),
        (_, number) => entries::end(&on.text()).or_else(|_| number.map(On::Number))?,
    };
    // A number that the set lacks is a tile: in double-6, `12` is 1-2.
    Ok(match end {
        On::Number(number @ 10..) if number > set.highest() => {
            tile_of(on, set).map_or(end, On::Tile)
        }
        _ => end,
    })
}
