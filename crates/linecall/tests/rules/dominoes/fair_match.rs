//! Legal matches by the naive referee, and the ways in which a scorekeeper shortens them.

use fastrand::Rng;
use linecall::dominoes::*;

use super::naive::{Naive, Stakes, random_hand_for};

/// A match with everything written down, and the truth about it.
pub(super) struct FairMatch {
    pub(super) record: MatchRecord,
    /// For each hand, the table after each number of moves, on to the end even if the record stops.
    pub(super) tables: Vec<Vec<Naive>>,
    /// When the target fell, or else where the record stops.
    pub(super) totals: Vec<u32>,
}

/// A preset with random settings, and a number of players. Small sets make blocks common.
pub(super) fn random_table(rng: &mut Rng, preset: Rules) -> (Rules, usize) {
    let players = if preset.teams { 4 } else { rng.usize(2..=4) };
    let mut rules = preset;
    for setting in [
        Setting::Teams(players == 4),
        Setting::Points(*rng.choice(Points::ALL).unwrap()),
        Setting::BlockWinner(*rng.choice(BlockWinner::ALL).unwrap()),
        Setting::BlockTie(*rng.choice(BlockTie::ALL).unwrap()),
        Setting::CapicuaKind(*rng.choice(CapicuaKind::ALL).unwrap()),
        Setting::Chuchazo(50),
        Setting::AllPass(rng.u32(1..30)),
        Setting::OpeningPass(rng.u32(1..30)),
        Setting::HandBonuses([20, 0, 7, 0, 0, 0, 0, 0]),
        Setting::FivesUnit(FivesUnit::Five),
        Setting::Opener(Opener::HighestDouble),
        Setting::Reserve(rng.usize(1..=4)),
        Setting::Capicua(25),
    ] {
        rules = if rng.u8(..3) == 0 { rules.with(setting) } else { rules };
    }
    if rng.u8(..3) == 0 {
        rules.set = Set::new(rng.u8(3..=6)).unwrap();
        rules.hand_size = Some(rng.usize(1..=rules.set.tiles().count() / players));
    }
    (rules, players)
}

impl FairMatch {
    /// Most are played to the target, and then stop there, play on for a while, or play the hand out.
    pub(super) fn random(rng: &mut Rng, preset: Rules) -> FairMatch {
        let (mut rules, players) = random_table(rng, preset);
        let target = rng.choice([15, 30, 50, 61, 100, 150]).unwrap();
        let next_lead = *rng.choice(NextLead::ALL).unwrap();
        let mut record = MatchRecord::new(Some(target), next_lead, Vec::new());
        let (mut tables, mut totals, mut at_target) =
            (Vec::new(), vec![0; rules.sides(players)], None);
        let (mut leader, most_hands) = (rng.usize(..players), rng.usize(1..=20));
        while at_target.is_none() && tables.len() < most_hands {
            let lacking = totals.iter().map(|total| target - total).collect();
            let stakes = Stakes {
                bonus: rules.hand_bonuses.get(tables.len()).copied().unwrap_or(0),
                lacking,
            };
            let (mut round, naive) = random_hand_for(rng, rules, players, leader, stakes);
            let (out, winner, points) = naive.last().unwrap().end().unwrap();
            let whole = round.moves.len();
            let is_given_up = tables.len() + 1 == most_hands && rng.bool();
            let (mut kept, mut index) = (if is_given_up { rng.usize(1..=whole) } else { whole }, 0);
            while index < kept {
                let (before, after) = (&naive[index].scored, &naive[index + 1].scored);
                index += 1;
                let at_the_end = winner.filter(|_| index == whole).map(|side| (side, points));
                for (side, points) in (0..after.len())
                    .map(|side| (side, after[side] - before[side]))
                    .chain(at_the_end)
                {
                    totals[side] += points;
                    if at_target.is_none() && totals[side] >= target {
                        (record.winner, at_target) = (Some(side), Some(totals.clone()));
                        kept =
                            rng.choice([index, whole, rng.clone().usize(index..=whole)]).unwrap();
                    }
                }
            }
            leader = match (next_lead, out) {
                (NextLead::Rotate, _) => (round.moves[0].seat + 1) % players,
                (NextLead::Winner, Some(out)) => out,
                (NextLead::WinningSide, _) if let Some(side) = winner => {
                    side + 2 * usize::from(rules.teams && rng.bool())
                }
                _ => rng.usize(..players),
            };
            if kept < whole {
                round.moves.truncate(kept);
                round.claim = Claim::default();
            }
            rules.opener = Opener::Any;
            record.rounds.push(round);
            tables.push(naive);
        }
        let truth = at_target.unwrap_or(totals.clone());
        let written = if rng.bool() { &truth } else { &totals };
        record.totals = Some(written.iter().map(|&total| total.into()).collect());
        FairMatch { record, tables, totals: truth }
    }

    /// The table where the record of a hand stops.
    pub(super) fn table(&self, hand: usize) -> &Naive {
        &self.tables[hand][self.record.rounds[hand].moves.len()]
    }
}

/// What is left out of a record. A deal needs its draws, so each of the first three takes the one
/// before it along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Omit {
    Deal,
    DrawnTiles,
    Draws,
    Passes,
    /// A play names the number that it covers, and not the tile.
    TouchedTiles,
    Ends,
    MoveScores,
    HandWinners,
    HandPoints,
    Totals,
    Winner,
}

/// Every combination of things to leave out.
pub(super) fn abridgements() -> Vec<Vec<Omit>> {
    use Omit::*;
    let choices: [&[Omit]; 8] = [
        &[Deal, DrawnTiles, Draws],
        &[Passes],
        &[TouchedTiles, Ends],
        &[MoveScores],
        &[HandWinners],
        &[HandPoints],
        &[Totals],
        &[Winner],
    ];
    choices.iter().fold(vec![Vec::new()], |ways, choice| {
        let with = |&omit| ways.iter().map(move |way| [&way[..], &[omit]].concat());
        ways.iter().cloned().chain(choice.iter().flat_map(with)).collect()
    })
}

pub(super) fn abridge_hand(round: &mut RoundRecord, way: &[Omit]) {
    for omit in way {
        if let Omit::Deal | Omit::DrawnTiles | Omit::Draws = omit {
            round.hands = None;
        }
        round.claim.winner.take_if(|_| *omit == Omit::HandWinners);
        round.claim.points.take_if(|_| *omit == Omit::HandPoints);
        round.moves.retain_mut(|step| {
            match (omit, &mut step.deed) {
                (Omit::Draws, Deed::Draw(_)) | (Omit::Passes, Deed::Pass) => return false,
                (Omit::DrawnTiles, Deed::Draw(tile)) => *tile = None,
                (Omit::Ends, Deed::Play(_, on)) => *on = None,
                (Omit::TouchedTiles, Deed::Play(tile, Some(on))) => {
                    let On::Tile(touched) = *on else { return true };
                    let is_shared = |number: &u8| touched.numbers().contains(number);
                    *on = On::Number(tile.numbers().into_iter().find(is_shared).unwrap());
                }
                (Omit::MoveScores, _) => step.score = None,
                _ => {}
            }
            true
        });
    }
}

pub(super) fn abridged(record: &MatchRecord, way: &[Omit]) -> MatchRecord {
    let mut record = record.clone();
    record.rounds.iter_mut().for_each(|round| abridge_hand(round, way));
    record.totals.take_if(|_| way.contains(&Omit::Totals));
    record.winner.take_if(|_| way.contains(&Omit::Winner));
    record
}
