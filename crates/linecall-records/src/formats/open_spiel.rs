//! OpenSpiel's action strings for dominoes, bare or in a playthrough.

use linecall::dominoes::{Action, Claim, HandRecord, Move, Preset, Set, Tile};

use super::plan::{Plan, Proposal};
use crate::limits::MAX_TILES;
use crate::model::game_options::TileOptions;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{Hands, Play, Record, TileRecord};
use crate::model::request::Request;
use crate::model::spelling::{trim, unquoted, whole_number};
use crate::notation::tiles;
use crate::syntax::frames::{Cut, Framing};
use crate::syntax::head::Head;
use crate::syntax::text::{has_word, is_filler};

const APPLY: &str = "# Apply action ";
const HAND_SIZE: usize = 7;

/// The action that a line holds, if it holds one.
fn action(line: &str) -> Option<&str> {
    let line = trim(line);
    let action = unquoted(line.strip_prefix(APPLY).unwrap_or(line).trim_end_matches(','));
    let is_play = action.starts_with(['p', 'P'])
        && action.get(2..8).is_some_and(|word| word.eq_ignore_ascii_case(" tile:"));
    (is_play || is_deal(action) || line.starts_with(APPLY)).then_some(action)
}

fn is_deal(action: &str) -> bool {
    action.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("deal ("))
}

fn is_playthrough_start(line: &str) -> bool {
    line.starts_with("game: ") && line.contains("dominoes")
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_found =
        head.text.lines().any(|line| action(line).is_some() || is_playthrough_start(line));
    (is_found || request.options.format.is_some()).then(|| {
        let is_title =
            |line: &str| has_word(line) && action(line).is_none() && !tiles::has_tiles(line);
        let titles = if head.text.contains(APPLY) { &[] } else { head.split_titles(is_title).0 };
        let plan = Plan::new(titles, hands(), |hand, request, sink| {
            let record = read_hand(hand.text, &request.options.tiles);
            record.map(|record| sink.record(hand.origin(), Record::Tiles(&record)))
        });
        plan.declared()
    })
}

/// A hand goes on until a deal or a new playthrough follows its plays.
fn hands() -> Framing {
    let mut has_plays = false;
    Framing::of_lines(move |line, _| {
        let is_next = is_playthrough_start(line) || action(line).is_some_and(is_deal);
        has_plays |= action(line).is_some_and(|action| !is_deal(action));
        if has_plays && is_next { Cut::Before } else { Cut::None }
    })
}

fn read_hand(text: &str, flags: &TileOptions) -> Result<TileRecord> {
    let is_playthrough = text.contains(APPLY);
    let (mut dealt, mut moves) = (Vec::new(), Vec::new());
    let (mut returns, mut is_terminal) = (None, true);
    for line in text.lines().map(trim) {
        match action(line) {
            Some(deal) if is_deal(deal) => dealt.push(tile(&deal[5..])?),
            Some(play) => {
                moves.push(read_play(play)?);
                returns = None;
            }
            None if line.starts_with("Returns()") => returns = Some(line),
            None if line.starts_with("IsTerminal()") => is_terminal = line.ends_with("True"),
            None if is_playthrough || is_filler(line) || ["[", "]"].contains(&line) => {}
            None => return Err(not_an_action(line)),
        }
        if dealt.len() + moves.len() > MAX_TILES {
            return Err(tiles::too_many());
        }
    }
    if dealt.is_empty() {
        return Err(Code::MissingField.because("no tile is dealt here"));
    }
    // The game for two deals one hand and then the other; the game for four deals round the table.
    let is_for_teams = dealt.len() > 3 * HAND_SIZE;
    let hands = if is_for_teams {
        (0..4).map(|seat| dealt.iter().copied().skip(seat).step_by(4).collect()).collect()
    } else {
        let (first, second) = dealt.split_at(HAND_SIZE.min(dealt.len()));
        vec![first.to_vec(), second.to_vec()]
    };
    let preset = if is_for_teams { Preset::Partnership } else { Preset::Block };
    let mut hand = HandRecord::new(
        TileOptions { preset: preset.into(), ..flags.clone() }.rules(),
        hands,
        moves,
    );
    hand.claim = returns.filter(|_| is_terminal).map(claim).transpose()?.unwrap_or_default();
    Ok(TileRecord::of_play(Play { players: None, hands: Hands::One((&hand).into()) }, flags.wanted))
}

fn not_an_action(line: &str) -> Problem {
    Code::BadMove.of(line, "is not an action of OpenSpiel's dominoes")
}

fn tile(text: &str) -> Result<Tile> {
    <[Tile; 1]>::try_from(tiles::read(text, Set::DOUBLE_SIX)?)
        .map(|[tile]| tile)
        .map_err(|_| not_an_action(text))
}

/// Reads `p1 tile:(0.0, 6.0) pip:0.0`.
fn read_play(play: &str) -> Result<Move> {
    let mut parts = play.split(':');
    let (Some(seat), Some(played), Some(on), None) =
        (parts.next(), parts.next(), parts.next(), parts.next())
    else {
        return Err(not_an_action(play));
    };
    let seat =
        seat.get(1..2).and_then(|digit| digit.parse().ok()).ok_or_else(|| not_an_action(play))?;
    let tile = tile(played.trim_end_matches(char::is_alphabetic))?;
    let on = match whole_number(on).map(u8::try_from) {
        Some(Ok(number)) => Some(number),
        _ if trim(on).eq_ignore_ascii_case("none") => None,
        _ => return Err(not_an_action(play)),
    };
    Ok(Move { seat, action: Action::Play { tile, on } })
}

/// Reads `Returns() = [13, -13]`: each winner gets the points, and each loser their negative.
fn claim(line: &str) -> Result<Claim> {
    let list = line.split(['[', ']']).nth(1).unwrap_or_default();
    let returns: Option<Vec<_>> = list.split(',').take(5).map(whole_number).collect();
    match returns.as_deref() {
        Some(&[first, second] | &[first, second, _, _]) if first.checked_neg() == Some(second) => {
            let winner = (first != 0).then_some(usize::from(second > 0));
            Ok(Claim { winner: Some(winner), points: Some(first.max(second)) })
        }
        _ => Err(Code::BadField
            .because("these returns are not a winner's points and a loser's")
            .at(line)),
    }
}
