//! The totals of a run.

use std::collections::BTreeMap;

use linecall::connect::Player;

use super::costs::Costs;
use super::game::Game;
use super::grades::Grades;
use super::request::Subject;
use super::shares::Shares;
use super::status::Status;
use super::tournament::{Played, Tournament};

/// The most verdicts that a verb can give.
const VERDICTS: usize = 6;

/// How many records had each verdict, what was checked, and how each player or side did.
#[derive(Clone, Debug)]
pub struct Summary {
    subject: Subject,
    verdict_names: &'static [&'static str],
    records: u64,
    faulty: u64,
    unreadable: u64,
    results_checked: u64,
    skipped_lines: u64,
    hands_with_no_deal: u64,
    hands_with_no_moves: u64,
    has_warning: bool,
    status: Status,
    verdicts: [u64; VERDICTS],
    /// Of players 1 and 2, in an audit of Connect X.
    wins: [u64; 2],
    faults: BTreeMap<&'static str, u64>,
    standings: BTreeMap<String, [u64; 4]>,
    /// Of the players in `standings`.
    pub(crate) shares: Shares,
    tournament: Tournament,
    pub(crate) grades: Grades,
    /// How many positions a review decided, and how many it had.
    pub(crate) decided: [u64; 2],
    /// Those of each player in a review of dominoes, and how many choices its searches left undecided.
    pub(crate) costs: BTreeMap<String, Costs>,
    pub(crate) undecided_choices: u64,
}

impl Summary {
    /// How many records there were, readable or not.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// How many of them break a rule.
    pub fn faulty(&self) -> u64 {
        self.faulty
    }

    /// How many records or whole files could not be read.
    pub fn unreadable(&self) -> u64 {
        self.unreadable
    }

    /// How many records claimed a result that was checked; `None` if the verb checks none.
    pub fn results_checked(&self) -> Option<u64> {
        self.subject.has_claims().then_some(self.results_checked)
    }

    /// How many lines were skipped as titles, captions or the like. Comments do not count.
    pub fn skipped_lines(&self) -> u64 {
        self.skipped_lines
    }

    /// How many hands of dominoes could be checked only by what their table shows.
    pub fn hands_with_no_deal(&self) -> u64 {
        self.hands_with_no_deal
    }

    /// How many had only a result, and were taken at their word.
    pub fn hands_with_no_moves(&self) -> u64 {
        self.hands_with_no_moves
    }

    pub(crate) fn add_hand(&mut self, has_deal: bool, is_only_a_result: bool) {
        self.hands_with_no_deal += u64::from(!has_deal && !is_only_a_result);
        self.hands_with_no_moves += u64::from(is_only_a_result);
    }

    /// Whether everything was read and decided, with no line skipped, no deal lacking and no warning given.
    pub fn is_complete(&self) -> bool {
        self.status != Status::Undecided
            && self.skipped_lines + self.hands_with_no_deal + self.hands_with_no_moves == 0
            && !self.has_warning
    }

    /// The worst status so far.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Each verdict that the task can give, and how often it did.
    pub fn verdicts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let wins = ["won by player 1", "won by player 2"].into_iter().zip(self.wins);
        let verdicts = self.verdict_names.iter().copied().zip(self.verdicts);
        verdicts.chain(wins.filter(|_| self.subject == Subject::Games))
    }

    /// Each fault or reason that occurred, and how often, by name.
    pub fn faults(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.faults.iter().map(|(&code, &count)| (code, count))
    }

    /// The heading of the names in [`Summary::standings`], and then those of its counts.
    pub fn headings(&self) -> &'static [&'static str] {
        match self.subject.game() {
            Game::Connect => &["player", "wins", "draws", "losses", "forfeits"],
            Game::Dominoes if self.standings.values().any(|counts| counts[3] > 0) => {
                &["side", "hands", "wins", "points", "matches won"]
            }
            Game::Dominoes => &["side", "hands", "wins", "points"],
        }
    }

    /// An audit's counts for each named player or each side, if [`crate::Options::standings`] is set.
    pub fn standings(&self) -> impl Iterator<Item = (&str, &[u64])> {
        let width = self.headings().len() - 1;
        self.standings.iter().map(move |(name, counts)| (name.as_str(), &counts[..width]))
    }

    /// The full standings and the cross-table, if [`crate::Options::tournament`] is set.
    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    pub(crate) fn game(&self) -> Game {
        self.subject.game()
    }

    pub(crate) fn add_game(&mut self, game: &Played) {
        self.tournament.add_to_part(game);
    }

    pub(crate) fn new(subject: Subject, verdict_names: &'static [&'static str]) -> Summary {
        Summary {
            subject,
            verdict_names,
            records: 0,
            faulty: 0,
            unreadable: 0,
            results_checked: 0,
            skipped_lines: 0,
            hands_with_no_deal: 0,
            hands_with_no_moves: 0,
            has_warning: false,
            status: Status::Clean,
            verdicts: [0; VERDICTS],
            wins: [0; 2],
            faults: BTreeMap::new(),
            standings: BTreeMap::new(),
            shares: Shares::default(),
            tournament: Tournament::default(),
            grades: Grades::default(),
            decided: [0; 2],
            costs: BTreeMap::new(),
            undecided_choices: 0,
        }
    }

    #[inline]
    pub(crate) fn add_records(&mut self, status: Status, count: u64) {
        self.records += count;
        self.faulty += if status == Status::Faulty { count } else { 0 };
        self.status = self.status.max(status);
    }

    /// A source with no record is a failure, but adds to no count.
    pub(crate) fn add_unreadable(&mut self, is_record: bool) {
        self.add_records(Status::Undecided, is_record.into());
        self.unreadable += u64::from(is_record);
    }

    /// `verdict` is an index into the verb's verdicts.
    #[inline]
    pub(crate) fn add_verdict(&mut self, verdict: usize, count: u64) {
        self.verdicts[verdict] += count;
    }

    #[inline]
    pub(crate) fn add_wins(&mut self, winner: Option<Player>, count: u64) {
        self.wins[0] += count * u64::from(winner == Some(Player::First));
        self.wins[1] += count * u64::from(winner == Some(Player::Second));
    }

    #[inline]
    pub(crate) fn add_checked_result(&mut self, is_checked: bool) {
        self.results_checked += u64::from(is_checked);
    }

    pub(crate) fn add_skipped_lines(&mut self, lines: usize) {
        self.skipped_lines += lines as u64;
    }

    pub(crate) fn add_warning(&mut self) {
        self.has_warning = true;
    }

    #[inline]
    pub(crate) fn add_faults(&mut self, codes: impl IntoIterator<Item = &'static str>) {
        codes.into_iter().for_each(|code| *self.faults.entry(code).or_default() += 1);
    }

    pub(crate) fn add_standing(&mut self, name: &str, counts: [u64; 4]) {
        match self.standings.get_mut(name) {
            Some(totals) => add_each(totals, counts),
            None => drop(self.standings.insert(name.into(), counts)),
        }
    }

    pub(crate) fn merge(&mut self, other: Summary) {
        self.records += other.records;
        self.faulty += other.faulty;
        self.unreadable += other.unreadable;
        self.results_checked += other.results_checked;
        self.skipped_lines += other.skipped_lines;
        self.hands_with_no_deal += other.hands_with_no_deal;
        self.hands_with_no_moves += other.hands_with_no_moves;
        self.has_warning |= other.has_warning;
        self.status = self.status.max(other.status);
        add_each(&mut self.verdicts, other.verdicts);
        add_each(&mut self.wins, other.wins);
        other.faults().for_each(|(code, count)| *self.faults.entry(code).or_default() += count);
        other.standings.iter().for_each(|(name, &counts)| self.add_standing(name, counts));
        self.shares.merge(other.shares);
        self.tournament.merge(other.tournament);
        self.grades.merge(other.grades);
        add_each(&mut self.decided, other.decided);
        other
            .costs
            .into_iter()
            .for_each(|(name, costs)| self.costs.entry(name).or_default().add(costs));
        self.undecided_choices += other.undecided_choices;
    }
}

fn add_each<const N: usize>(totals: &mut [u64; N], counts: [u64; N]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}
