//! A hand or a match of dominoes, from its fields.

use linecall::dominoes::{Claim, Deed, Fives, MatchRecord, On, RoundRecord, Rules, Set, Step};

use super::seating::{Seating, names_in};
use crate::model::game::Game;
use crate::model::game_options::TileOptions;
use crate::model::note::Topic;
use crate::model::problem::{Code, Result};
use crate::model::record::{Hands, Play, Sink};
use crate::model::remedy::Change;
use crate::model::request::{Request, Subject};
use crate::model::roles::{Role, RoleMap};
use crate::model::vocabulary::tile_number;
use crate::model::words::{listed, quote};
use crate::notation::entries;
use crate::notation::tiles::{items_of, tile_of, tiles_of};
use crate::schema::binding::{Binding, Fields, Row};
use crate::schema::settings;
use crate::syntax::value::{Kind, Object, Value};

/// The keys that are read in a hand of a match, and in a move.
pub(super) const KEYS_OF_A_HAND: &[&str] = &["hands", "moves", "result", "winner", "points"];
pub(super) const KEYS_OF_A_MOVE: &[&str] =
    &["player", "move", "tile", "on", "score", "draw", "pass"];

/// The fields of one hand.
struct Written<'a> {
    hands: Option<Value<'a>>,
    moves: Vec<Object<'a>>,
    result: Option<Value<'a>>,
    winner: Option<Value<'a>>,
    points: Option<Value<'a>>,
}

fn moves_of(moves: Option<Value<'_>>) -> Result<Vec<Object<'_>>> {
    let moves = moves.ok_or_else(|| Code::MissingField.because("this hand has no moves"))?;
    items_of(moves)?.into_iter().map(Value::object).collect()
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
            moves: moves_of(fields.get(Role::Moves))?,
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
                moves: moves_of(round.get("moves")?)
                    .map_err(|problem| round.whole.blame(problem))?,
                result,
                winner,
                points: round.get("points")?,
            })
        })?,
    };
    let mover = |next| in_move(next, Role::Player, map)?.ok_or_else(|| next.lacks("player"));
    let movers = written.iter().map(|hand| hand.moves.iter().map(mover).collect());
    let movers: Vec<Vec<_>> = movers.collect::<Result<_>>()?;
    let seating = Seating::new(
        players,
        written.iter().find_map(|hand| hand.hands),
        &movers,
        &rules,
        request.has_structs,
        sink,
    )?;

    let (mut records, unmapped) = (Vec::with_capacity(written.len()), RoleMap::default());
    for (hand, movers) in written.iter().zip(movers) {
        let step = |(next, mover)| {
            let mut step =
                read_move(next, seating.seat(mover)?, &rules, hand.hands.is_some(), map)?;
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
        if let Some(hands) = hand.hands {
            let dealt = seating.in_order(hands, seating.seats, "a hand for each player")?;
            if dealt.len() != seating.seats {
                return Err(hands.is_not("as many hands as the match has players"));
            }
            record = record.dealt(
                dealt.into_iter().map(|tiles| tiles_of(tiles, rules.set)).collect::<Result<_>>()?,
            );
        }
        if is_audit {
            record.claim = claim(
                hand,
                &seating,
                &rules,
                if rounds.is_some() { &unmapped } else { map },
                sink,
            )?;
        }
        records.push(record);
    }
    let hands = match rounds {
        None => Hands::One(records.swap_remove(0)),
        Some(_) => {
            let mut record = MatchRecord::new(options.target, options.next_lead, records);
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

pub(super) fn other_members<'a>(
    object: &Object<'a>,
    known: &[&str],
) -> impl Iterator<Item = Value<'a>> {
    object.members.iter().copied().filter(|member| !known.iter().any(|name| member.is_named(name)))
}

/// Refuses a hand whose own rules or players are not those of its match.
fn check_settings(
    round: &Object<'_>,
    players: Option<Value<'_>>,
    options: &TileOptions,
) -> Result<()> {
    let names = round.members.iter().map(|member| member.name);
    let binding = Binding::new(names, &RoleMap::default(), Game::Dominoes)?;
    let fields = Fields { binding: &binding, row: Row::Members(&round.members) };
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
            && (own.rules(), own.target, own.next_lead)
                != (options.rules(), options.target, options.next_lead)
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
pub(crate) fn read_move(
    object: &Object<'_>,
    seat: usize,
    rules: &Rules,
    is_dealt: bool,
    map: &RoleMap,
) -> Result<Step> {
    let (set, is_pass) = (rules.set, object.read("pass", Value::flag)?.unwrap_or(false));
    let drawn = object.get("draw")?.filter(|drawn| drawn.text() != "false");
    let deed = match (in_move(object, Role::Tile, map)?, drawn, is_pass) {
        (Some(played), None, false) => Deed::Play(
            tile_of(played, set)?,
            in_move(object, Role::On, map)?.map(|on| end(on, set)).transpose()?,
        ),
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
    match (claim.points()?, rules.fives) {
        (score, Some(_)) => Ok(Some(score)),
        (0, None) => Ok(None),
        (score, None) => {
            let cause = format!("this move claims {score}, but under these rules no move scores");
            let games = Fives::NAMES.iter().map(|name| vec![Change::set("rules", name)]);
            Err(claim.blame(Code::BadField.because(cause).suggesting_each(games)))
        }
    }
}

/// Refuses a `result` that says something, but nothing that is read. Other keys beside those that
/// are read get a note.
fn check_keys(result: &Object<'_>, known: &[&str], sink: &mut dyn Sink) -> Result<()> {
    let others = || other_members(result, known).filter(|member| member.present().is_some());
    let Some(first) = others().next() else { return Ok(()) };
    let names =
        listed(&others().take(8).map(|member| quote(member.name)).collect::<Vec<_>>(), "and");
    let is_read = |member: &Value<'_>| {
        member.present().is_some() && known.iter().any(|name| member.is_named(name))
    };
    let (is_claim, known) = (result.members.iter().any(is_read), listed(known, "and"));
    if !is_claim && !matches!(result.entry("winner"), Ok(Some(_))) {
        let problem = Code::BadField.because(format!("this result has only {names}"));
        return Err(problem.at(first.name).with_hint(format!("the keys of a result are {known}")));
    }
    sink.note(Topic::Left(Role::Result), &|| {
        Some(format!("left {names} in a result, where only {known} are read"))
    });
    Ok(())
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

/// The claim in `result`, and else in a `winner` and `points` beside the moves.
fn claim(
    hand: &Written<'_>,
    seating: &Seating,
    rules: &Rules,
    map: &RoleMap,
    sink: &mut dyn Sink,
) -> Result<Claim> {
    let side =
        |winner: Value<'_>| winner.present().map(|winner| seating.side(winner, rules)).transpose();
    let mut claim = Claim::default();
    if let Some(result) =
        hand.result.map(Value::object).transpose().map_err(settings::or_leave(Role::Result))?
    {
        claim.points = result.read("points", Value::points)?;
        // Python's `NaN` is a gap in a table, and no tie. Nor is a typed table's null beside points,
        // since such a table has a null for every key that is absent.
        let is_gap = |winner: &Value<'_>| {
            winner.text().eq_ignore_ascii_case("nan") || winner.is_gap() && claim.points.is_some()
        };
        let winner = result
            .entry("winner")?
            .filter(|winner| !is_gap(winner) && map.field(Role::Winner).is_none());
        claim.winner = match (result.read("tie", Value::flag)?, winner.and_then(Value::present)) {
            (Some(true), None) => map.field(Role::Winner).is_none().then_some(None),
            (Some(true), Some(_)) => return Err(result.whole.is_not("a winner or a tie")),
            (Some(false), named) => named.map(side).transpose()?,
            (None, _) => winner.map(side).transpose()?,
        };
        let key = map.field(Role::Winner).and_then(|path| path.strip_prefix("result."));
        check_keys(&result, &[key.unwrap_or("winner"), "points", "tie"], sink)?;
    }
    if let Some(winner) = hand.winner {
        let named = side(winner).map_err(settings::or_leave(Role::Winner))?;
        if *claim.winner.get_or_insert(named) != named {
            return Err(winner.is_not("the winner that the result has"));
        }
    }
    if let Some(points) = hand.points {
        let scored = points.points();
        // Under a result, a hand's `points` may be the rule of that name.
        if (claim.points.is_none() || scored.is_ok())
            && *claim.points.get_or_insert(scored.clone()?) != scored?
        {
            return Err(points.is_not("the points that the result has"));
        }
    }
    Ok(claim)
}

fn claim_of_match<'a>(
    record: &mut MatchRecord,
    result: Option<Value<'a>>,
    mut winner: Option<Value<'a>>,
    seating: &Seating,
    rules: &Rules,
    sink: &mut dyn Sink,
) -> Result<()> {
    if let Some(result) = result.map(Value::object).transpose()? {
        check_keys(&result, &["winner", "totals"], sink)?;
        let totals = result.read("totals", |totals| {
            seating.in_order(totals, rules.sides(seating.seats), "a total for each side")
        })?;
        record.totals =
            totals.map(|totals| totals.into_iter().map(Value::points).collect()).transpose()?;
        winner = result.get("winner")?.or(winner);
    }
    record.winner = winner.map(|winner| seating.side(winner, rules)).transpose()?;
    if let Some(winner) = winner.filter(|_| record.target.is_none()) {
        return Err(winner.blame(
            Code::MissingField
                .because("a match with a winner needs a target")
                .with_hint("give the total that wins it as `target`"),
        ));
    }
    Ok(())
}
