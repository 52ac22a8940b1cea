//! Weighs the rivals of a reading. One that is better and gives other verdicts makes a refusal, and
//! one that only reads more records makes a hint.

use std::cell::Cell;

use super::attempt::{Attempt, Field, sum};
use crate::formats::reading::Replay;
use crate::model::finding::Finding;
use crate::model::note::{Note, Topic};
use crate::model::problem::{Code, Problem};
use crate::model::record::BoardRecord;
use crate::model::remedy::{Change, Ground, Rival};
use crate::model::request::Request;
use crate::model::roles::Role;
use crate::model::spelling::whole_number;
use crate::model::words::quote;
use crate::notation::claim::by_points;
use crate::schema::likeness::{claims_and_settings, is_like};
use crate::thresholds::{
    HEAD_BYTES, LEAST_RUN, MOST_READINGS, TRIAL_BYTES, UNUSUAL_BITS, USUAL_BITS,
};

/// What the trials of a source came to.
pub(crate) struct Outcome {
    /// The reading that was asked for, with any field that was found to have a role.
    pub(crate) own: Attempt,
    /// The readings that are better, or as good.
    pub(crate) others: Vec<Attempt>,
    /// Why the source gets no verdict.
    pub(crate) refusal: Option<Problem>,
}

pub(crate) fn settle(sample: &Replay, request: Request) -> Outcome {
    let search = Search { sample, trials: Cell::new(TRIAL_BYTES / sample.bytes.max(HEAD_BYTES)) };
    let (mut own, mut others) = search.examine(Attempt::run(sample, request, Vec::new()));
    if let [only] = &others[..]
        && own.is_of_scored_games(only)
    {
        (own, others) = (others.remove(0), Vec::new());
    }
    // A reader's last suggestion is to read on as it would have, which is no remedy by itself.
    let last = own.problems.first().and_then(|problem| problem.suggestions().get(1..)?.last());
    if matches!(&others[..], [only] if Some(&only.changes) == last && only.changes[0].name() == "format")
    {
        others.clear();
    }
    others.truncate(MOST_READINGS);
    let mut others: Vec<_> = others.into_iter().map(|it| search.shortened(&own, it)).collect();
    let is_in_doubt = own.is_in_doubt(&others);
    let problem = match (own.problems.first(), others.first()) {
        // The records past the sample would fare no better, and those that read might be misread.
        (Some(problem), Some(_))
            if !own.reads_most()
                && (is_in_doubt || !own.is_whole && own.boards.len() + own.problems.len() > 1) =>
        {
            Some(problem.clone())
        }
        (_, Some(_)) if is_in_doubt && others.iter().all(Attempt::may_be_rows) => {
            let cause = "these lines may be games, or the rows of a board among other lines";
            let hint = "for a board, keep only its rows; for games, give the format as moves";
            let refusal = Some(Code::Ambiguous.because(cause).with_hint(hint));
            return Outcome { own, others: Vec::new(), refusal };
        }
        (_, Some(other)) if is_in_doubt => Some(doubt(&own, other)),
        _ => own.winners_after_moves(),
    };
    if is_in_doubt {
        others.extend(search.pinned(&own, &others));
    }
    let refusal = problem.map(|problem| problem.with_hints(others.iter().map(Attempt::hint)));
    Outcome { own, others, refusal }
}

fn doubt(own: &Attempt, other: &Attempt) -> Problem {
    let cause = match other.changes.get(own.changes.len()).or(other.changes.first()) {
        Some(Change::Map(role, field)) if field.is_empty() => {
            format!("the {role} may mean something else")
        }
        Some(Change::Map(role, field)) => format!("{} may hold the {role}", quote(field)),
        Some(change) => match change.name() {
            "base" => "its columns may count from another number",
            "rows" | "columns" => "its boards may have another size",
            "x" => "its lines may have another length",
            "first" => "either player may have started",
            "pad" => "its games may end in padding",
            "column_major" | "bottom_first" => "its cells may stand in another order",
            _ => "it can be read in another way",
        }
        .into(),
        None => "it can be read in another way".into(),
    };
    Code::Ambiguous.because(format!("{cause}, which changes the verdicts"))
}

struct Search<'a> {
    sample: &'a Replay,
    /// How many more may be run.
    trials: Cell<usize>,
}

impl Search<'_> {
    fn run(&self, from: &Attempt, rival: &Rival) -> Option<Attempt> {
        let (mut request, mut changes) = (from.request.clone(), from.changes.clone());
        for change in
            rival.changes.iter().filter(|change| !from.request.options.stated.contains(change))
        {
            request.options.change(change)?;
            changes.push(change.clone());
        }
        (changes.len() > from.changes.len()).then_some(())?;
        self.trials.set(self.trials.get().checked_sub(1)?);
        let mut tried = Attempt::run(self.sample, request, changes);
        let is_new = |role: &Role| rival.changes.iter().any(|change| change.name() == role.name());
        let mut mapped = tried.request.options.map.named().map(|(role, _)| role).filter(is_new);
        if tried.reads_most() && !mapped.all(|role| tried.found.contains(role)) {
            return None;
        }
        drop(mapped);
        tried.cost = from.cost
            + match rival.ground {
                Ground::Name | Ground::Refusal | Ground::Pattern => 0.0,
                Ground::Guess => -f64::from(f32::EPSILON),
                Ground::Values | Ground::Habit => USUAL_BITS,
                Ground::Unusual | Ground::Lenience => UNUSUAL_BITS,
            };
        tried.is_lenient = rival.ground == Ground::Lenience;
        Some(tried)
    }

    /// The reading with the claims that it should take, and the readings that outdo it.
    fn examine(&self, own: Attempt) -> (Attempt, Vec<Attempt>) {
        let tried = own
            .other_readings()
            .into_iter()
            .filter_map(|rival| Some((rival.ground, self.run(&own, &rival)?)));
        let (mut leads, mut halves): (Vec<_>, Vec<_>) =
            tried.partition(|(ground, it)| own.is_outdone_by(*ground, it));
        leads.sort_by_key(|(ground, it)| {
            std::cmp::Reverse((*ground == Ground::Name, it.score() as i64))
        });
        leads.truncate(MOST_READINGS);
        // One that gains nothing yet may be half of a remedy.
        halves.retain(|(ground, it)| match it.reads_most() {
            true if *ground == Ground::Pattern => !own.is_convincing(),
            true if *ground == Ground::Unusual && !own.changes.is_empty() => {
                it.slips() < own.slips()
            }
            true => it.refused() < own.refused() && *ground != Ground::Lenience,
            false => {
                own.is_troubled()
                    && own.changes.len() < MOST_READINGS
                    && !matches!(it.changes.last(), Some(Change::Switch(..)))
            }
        });
        let is_blind = |ground: &Ground| matches!(ground, Ground::Habit | Ground::Unusual);
        halves.sort_by_key(|(ground, _)| is_blind(ground));
        leads.append(&mut halves);
        let mut branches = Vec::new();
        for (ground, lead) in leads {
            let mut readings = if lead.is_lenient { vec![lead] } else { self.readings(lead) };
            readings.retain(|it| own.is_outdone_by(ground, it) && it.is_plausible(ground, &own));
            let best = readings.iter().map(Attempt::score).reduce(f64::max);
            branches.extend(best.map(|best| (best, ground, readings)));
        }
        branches.sort_by(|one, other| other.0.total_cmp(&one.0));
        let least = branches.first().map_or(0.0, |best| best.0 - UNUSUAL_BITS);
        branches.retain(|(score, ground, _)| {
            *score >= least || *ground == Ground::Name && own.reads_most()
        });
        let mut others: Vec<Attempt> = Vec::new();
        for reading in branches.into_iter().flat_map(|branch| branch.2) {
            let is_same = |known: &Attempt| {
                !known.is_contradicted_by(&reading) && known.refused() <= reading.refused()
            };
            others.extend((!others.iter().any(is_same)).then_some(reading));
        }
        if own.is_in_doubt(&others) || !own.reads_most() {
            return (own, others);
        }
        let (own, doubts) = self.examine_claims(own);
        (own, if doubts.is_empty() { others } else { doubts })
    }

    fn examine_claims(&self, mut own: Attempt) -> (Attempt, Vec<Attempt>) {
        for rival in own.other_claims() {
            let Some(mut tried) = self.run(&own, &rival) else { continue };
            let is_named = rival.ground == Ground::Name;
            if !tried.reads_most() && is_named {
                // The winner may be a name, which needs the players.
                tried = self.readings(tried).swap_remove(0);
            }
            let claims = || tried.read().filter_map(|finding| finding.claim);
            let is_new = claims().count() > own.read().filter_map(|finding| finding.claim).count();
            let is_borne_out =
                tried.claims().iter().all(|[held, made]| 2 * held > *made || *made == 0)
                    && 2 * claims().filter(|&holds| holds).count() > claims().count();
            let is_in_points = tried
                .field_of(Role::Winner)
                .is_some_and(|it| it.values.iter().all(|it| by_points(it).is_some()))
                && tried.claims().iter().any(|[_, made]| *made > 0);
            let differs = own.is_contradicted_by(&tried);
            if tried.refused() > own.refused() && !(tried.reads_most() && is_borne_out) {
                continue;
            }
            if is_new
                && (is_in_points || is_borne_out && (is_named || tried.claim_bits() > UNUSUAL_BITS))
                || is_named && !differs && own.field_of(Role::Winner).is_none()
            {
                own = Attempt { cost: own.cost, ..tried };
            } else if is_named && differs {
                return (own, vec![tried]);
            }
        }
        (own, Vec::new())
    }

    /// The readings that follow from one, of which there is at least one.
    fn readings(&self, lead: Attempt) -> Vec<Attempt> {
        let (own, mut others) = self.examine(lead);
        let best = others.iter().map(Attempt::score).reduce(f64::max);
        let is_close = best.is_some_and(|best| own.score() > best - UNUSUAL_BITS);
        if is_close && own.is_in_doubt(&others) {
            others.extend(self.pinned(&own, &others));
        }
        if others.is_empty() { vec![own] } else { others }
    }

    /// The same reading, without the changes on the way to it that later ones made needless.
    fn shortened(&self, own: &Attempt, mut other: Attempt) -> Attempt {
        let all = other.changes.clone();
        let steps: Vec<_> = all.chunk_by(|one, _| one.name() == "rows").collect();
        // A format stays, since it says most plainly what the reading is.
        for step in steps.iter().rev().skip(1).rev().filter(|step| step[0].name() != "format") {
            let rest = other.changes.iter().filter(|change| !step.contains(change)).cloned();
            let Some(tried) = self.run(own, &Ground::Refusal.of(Vec::from_iter(rest))) else {
                continue;
            };
            if tried.refused() == other.refused() && !other.is_contradicted_by(&tried) {
                let (tried, rivals) = self.examine(tried);
                if rivals.is_empty() && self.trials.get() > 0 && !other.is_contradicted_by(&tried) {
                    other = Attempt { is_lenient: other.is_lenient, ..tried };
                }
            }
        }
        other
    }

    /// A reading, with the changes that state it against these others.
    fn pinned(&self, own: &Attempt, others: &[Attempt]) -> Option<Attempt> {
        let theirs = others.iter().flat_map(|other| &other.changes);
        let mut changes = Vec::new();
        for change in theirs.filter(|change| !own.request.options.is_stated(change.name())) {
            changes.extend(own.statement_of(change).filter(|pin| !changes.contains(pin)));
        }
        self.trials.set(self.trials.get().max(1));
        let pinned = self.run(own, &Ground::Refusal.of(changes))?;
        (own.reads_most() && !own.is_contradicted_by(&pinned)).then_some(pinned)
    }
}

impl Attempt {
    fn is_in_doubt(&self, others: &[Attempt]) -> bool {
        others.iter().any(|other| !other.is_lenient && self.is_contradicted_by(other))
    }

    fn is_outdone_by(&self, ground: Ground, other: &Attempt) -> bool {
        let mends = other.refused() < self.refused();
        match ground {
            _ if !other.reads_most() => false,
            _ if !self.reads_most() => true,
            Ground::Name => {
                mends || other.refused() <= self.refused() && self.is_contradicted_by(other)
            }
            // What mends one record may well spoil the others.
            Ground::Refusal if self.is_contradicted_by(other) => {
                other.score() > self.score() + USUAL_BITS
            }
            _ => other.score() > self.score() && (mends || self.is_contradicted_by(other)),
        }
    }

    /// Whether it is worth offering. Any text is a board of one row, and most digits are a faulty game.
    fn is_plausible(&self, ground: Ground, own: &Attempt) -> bool {
        let has_sides =
            |it: &BoardRecord| it.game.rules.shape.rows().min(it.game.rules.shape.columns()) > 1;
        let is_sound = self.boards.iter().all(has_sides) && 2 * self.faulty() < self.findings.len();
        let is_on_board =
            2 * self.read().filter(|finding| finding.slips > 0).count() < self.findings.len();
        let [held, made] = sum(self.claims().into_iter());
        let games = || self.boards.iter().filter_map(|it| it.game.moves.as_ref());
        let grids = || self.boards.iter().filter_map(|it| it.game.board.as_ref());
        let refutes = |role: Role| match role {
            // Players whose order makes the results no truer than chance are not those of the games.
            Role::Player1 => made - held >= LEAST_RUN && self.claim_bits() < USUAL_BITS,
            Role::Move => !is_sound && self.evidence() <= 0.0,
            // Flags of 0 and 1 read as games in two columns, or as boards with no piece of player 2.
            Role::Moves => {
                games().count() > LEAST_RUN
                    && games().flatten().all(|&column| column < 2)
                    && self.fits()[0] == 0
            }
            Role::Board => {
                grids().count() > LEAST_RUN && grids().all(|it| !it.cells().contains(&2))
            }
            Role::Symbols => !self.boards.iter().all(has_sides),
            _ => false,
        };
        if Role::ALL.iter().any(|&role| self.gives(role.name()) && refutes(role))
            || !own.reads_most() && self.may_be_rows()
        {
            return false;
        }
        match ground {
            Ground::Refusal if matches!(self.changes.get(own.changes.len()), Some(Change::Map(_, range)) if range.contains("..")) => {
                is_on_board && is_sound
            }
            Ground::Refusal | Ground::Guess | Ground::Lenience => is_on_board,
            Ground::Name => own.reads_most() || is_on_board,
            Ground::Values | Ground::Pattern => {
                is_on_board && is_sound && (self.evidence() > 0.0 || self.faulty() == 0)
            }
            Ground::Habit | Ground::Unusual => {
                is_sound && (self.evidence() > 0.0 || own.evidence() < 0.0 && own.reads_most())
            }
        }
    }

    /// The change that keeps what this reading has, where another would change it so.
    pub(super) fn statement_of(&self, change: &Change) -> Option<Change> {
        let (name, record) = (change.name(), self.boards.first());
        let rules = record.map(|record| record.game.rules);
        Some(match (change, name) {
            (Change::Map(..), _) => {
                let field = self
                    .fields
                    .iter()
                    .find(|field| field.role.is_some_and(|role| role.name() == name));
                Change::Map(name, field.map_or(String::new(), |field| field.path.clone()))
            }
            (_, "base") => Change::set(name, record?.assumed_base?),
            (_, "rows") => Change::set(name, rules?.shape.rows()),
            (_, "columns") => Change::set(name, rules?.shape.columns()),
            (_, "x") => Change::set(name, rules?.x.get()),
            (_, "first") => Change::set(name, 1),
            (_, "pad") => Change::set(name, "nan"),
            _ => self.assumed.iter().find(|assumed| assumed.name() == name)?.clone(),
        })
    }

    /// Whether the fields are just move strings and a number beside each, as solvers publish them.
    fn is_of_scored_games(&self, other: &Attempt) -> bool {
        let is_number =
            |value: &String| value.parse::<f64>().is_ok() || whole_number(value).is_some();
        let is_pair = |game: &Field, score: &Field| {
            game.role == Some(Role::Moves)
                && !game.values.concat().contains('[')
                && ![Role::Id, Role::Game].iter().any(|&role| is_like(&score.path, role))
                && score.values.iter().all(is_number)
        };
        matches!(&other.fields[..], [one, two] if is_pair(one, two) || is_pair(two, one))
            && other.changes.len() == 1
            && self.read().next().is_none()
    }

    /// The problem with games that each go on for one move, whose number is that of the winner.
    fn winners_after_moves(&self) -> Option<Problem> {
        let tells_winner = |(record, finding): (&BoardRecord, &Finding)| {
            let last = record.game.moves.as_ref().and_then(|moves| moves.last());
            let written =
                last.zip(record.assumed_base).map(|(last, base)| last.saturating_add(base.into()));
            finding.is_faulty
                && finding.fits[0] == 0
                && written == Some(finding.winner.unwrap_or(0) as i64)
        };
        let is_so =
            self.faulty() >= LEAST_RUN && self.boards.iter().zip(self.read()).all(tells_winner);
        let problem = Code::Ambiguous
            .because("the last number of each game is that of its winner, and may be no move");
        (is_so && !self.boards.is_empty())
            .then(|| problem.with_hint("put the winners in a column of their own, under a header"))
    }
}

impl Outcome {
    /// The request for the whole source, and what to say of the fields that were given a role.
    pub(crate) fn request(&self) -> (Request, Option<Note>) {
        let (own, mut request) = (&self.own, self.own.request.clone());
        // A setting that some records give by its own name was not tried on the others.
        let was_tried = |role: &Role| !role.is_setting() || own.field_of(*role).is_none();
        let roles = |field: &Field| claims_and_settings(&field.path, false, &own.request);
        for field in own.spare().filter(|field| roles(field).iter().any(was_tried)) {
            let mut values = field.values.clone();
            values.sort_unstable();
            values.dedup();
            request.cleared.extend(
                values.into_iter().take(MOST_READINGS).map(|value| (field.path.clone(), value)),
            );
        }
        let note = format!(
            "read it as with {}, which its records bear out",
            request.options.word(&own.changes)
        );
        (request, (!own.changes.is_empty()).then(|| Topic::Taken(Role::Claim).say(note)))
    }

    /// The hints, and the index of the first record that they mend.
    pub(crate) fn hints(&self) -> (u64, Vec<String>) {
        let mut pairs = self
            .own
            .findings
            .iter()
            .zip(self.others.first().into_iter().flat_map(|it| &it.findings));
        let first = pairs.position(|(own, other)| own.is_none() && other.is_some()).unwrap_or(0);
        (first as u64, self.others.iter().map(Attempt::hint).collect())
    }

    /// The changes that state the reading, with those that the user gave.
    pub(crate) fn statement(&self, sample: &Replay) -> Vec<Change> {
        let own = &self.own;
        let has_moves = own.boards.iter().any(|record| record.game.moves.is_some());
        let names =
            ["base", "rows", "columns", "x"].into_iter().filter(|&name| has_moves || name == "x");
        let settings = names.filter_map(|name| own.statement_of(&Change::set(name, "")));
        let search = Search { sample, trials: Cell::new(usize::MAX) };
        let mut stated: Option<Attempt> = None;
        for change in own.assumed.iter().cloned().chain(settings) {
            let tried = search.run(stated.as_ref().unwrap_or(own), &Ground::Refusal.of([change]));
            stated = tried
                .filter(|it| !own.is_contradicted_by(it) && it.refused() == own.refused())
                .or(stated);
        }
        stated.as_ref().unwrap_or(own).request.options.stated.clone()
    }

    /// The fields with no role.
    pub(crate) fn unused(&self) -> Vec<String> {
        let is_bound =
            |path| self.own.fields.iter().any(|field| field.path == path && field.role.is_some());
        self.own
            .fields
            .iter()
            .map(|field| field.path.clone())
            .filter(|path| !is_bound(path.clone()))
            .collect()
    }
}
