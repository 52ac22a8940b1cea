//! The totals of a run.

use std::collections::BTreeMap;

use linecall::connect::Player;

use crate::options::Task;
use crate::rule::Status;

/// How many records had each verdict, and how each player or side did.
#[derive(Clone, Debug)]
pub struct Summary {
    task: Task,
    records: u64,
    faulty: u64,
    unreadable: u64,
    status: Status,
    /// In the order of [`Task::verdicts`].
    verdicts: [u64; 4],
    /// Of players 1 and 2, in an audit of Connect X.
    wins: [u64; 2],
    faults: BTreeMap<&'static str, u64>,
    standings: BTreeMap<String, [u64; 4]>,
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

    /// The worst status so far.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Each verdict that the task can give, and how often it did.
    pub fn verdicts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let wins = ["won by player 1", "won by player 2"].into_iter().zip(self.wins);
        let verdicts = self.task.verdicts().iter().copied().zip(self.verdicts);
        verdicts.chain(wins.filter(|_| self.task == Task::ConnectAudit))
    }

    /// Each fault or reason that occurred, and how often, by name.
    pub fn faults(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.faults.iter().map(|(&code, &count)| (code, count))
    }

    /// The heading of the names in [`Summary::standings`], and then those of its counts.
    pub fn headings(&self) -> &'static [&'static str] {
        if self.task.is_connect() {
            &["player", "wins", "draws", "losses", "forfeits"]
        } else {
            &["side", "hands", "wins", "points"]
        }
    }

    /// An audit's counts for each named player or each side, by name.
    pub fn standings(&self) -> impl Iterator<Item = (&str, &[u64])> {
        let width = self.headings().len() - 1;
        self.standings.iter().map(move |(name, counts)| (name.as_str(), &counts[..width]))
    }

    pub(crate) fn new(task: Task) -> Summary {
        let (records, faulty, unreadable, verdicts, wins, faults, standings) = Default::default();
        Summary {
            task,
            records,
            faulty,
            unreadable,
            status: Status::Clean,
            verdicts,
            wins,
            faults,
            standings,
        }
    }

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

    pub(crate) fn add_verdict(&mut self, verdict: &str, count: u64) {
        if let Some(index) = self.task.verdicts().iter().position(|known| *known == verdict) {
            self.verdicts[index] += count;
        }
    }

    pub(crate) fn add_win(&mut self, player: Player) {
        self.wins[usize::from(player.number() - 1)] += 1;
    }

    pub(crate) fn add_fault(&mut self, code: &'static str, count: u64) {
        *self.faults.entry(code).or_default() += count;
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
        self.status = self.status.max(other.status);
        add_each(&mut self.verdicts, other.verdicts);
        add_each(&mut self.wins, other.wins);
        other.faults().for_each(|(code, count)| self.add_fault(code, count));
        other.standings.iter().for_each(|(name, &counts)| self.add_standing(name, counts));
    }
}

fn add_each<const N: usize>(totals: &mut [u64; N], counts: [u64; N]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}
