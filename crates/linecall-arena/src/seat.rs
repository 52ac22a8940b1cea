//! One player in one game: its clock, what it is asked, and what is made of its answers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;
use linecall::connect::Game;
use linecall_records::{ForfeitCause, Reply, quote, quoted_lines};
use serde::Serialize;

use crate::digest::digest;
use crate::process::Process;
use crate::roster::{Kind, Player, Roster, lock};

pub(crate) const STOPPED: &str = "the run was stopped";

/// The line that a player gets for each move.
#[derive(Serialize)]
struct Request<'a> {
    game: &'a str,
    board: &'a [u8],
    mark: u8,
    /// `None` if only the board is known.
    moves: Option<&'a [usize]>,
    rows: usize,
    columns: usize,
    inarow: usize,
    seconds: f64,
    overage: f64,
    /// What is left of the overage.
    bank: f64,
    seed: u32,
}

pub(crate) struct Seat<'a> {
    roster: &'a Roster,
    player: &'a Player,
    game: &'a str,
    seed: u32,
    rng: Rng,
    bank: Duration,
    process: Option<Process>,
    /// Whether its runner can serve another game.
    is_tidy: bool,
    /// The bank that its process was last told of.
    told_bank: Option<Duration>,
}

/// What a player said, if anything, and what it wrote beside that.
struct Answer {
    line: Option<String>,
    log: String,
    time: Duration,
}

impl<'a> Seat<'a> {
    /// `game` is the id that the player is told. Its lots follow from `lot` and the run's seed.
    pub(crate) fn new(roster: &'a Roster, player: usize, game: &'a str, lot: u64) -> Seat<'a> {
        let seed = digest([roster.seed, lot, player as u64].map(u64::to_le_bytes).as_flattened());
        let mut rng = Rng::with_seed(seed);
        let (seed, bank, player) = (rng.u32(..), roster.options.overage, &roster.players[player]);
        Seat {
            roster,
            player,
            game,
            seed,
            rng,
            bank,
            process: None,
            is_tidy: false,
            told_bank: None,
        }
    }

    /// Its move in an unfinished game. An error is no fault of the player's.
    pub(crate) fn reply(&mut self, game: &Game, stop: &AtomicBool) -> Result<Reply, String> {
        let move_time = self.roster.options.move_time;
        let allowed = move_time.saturating_add(self.bank);
        let Answer { line, log, time } = match &self.player.kind {
            Kind::Yardstick(yardstick) => {
                let start = Instant::now();
                let column = yardstick.choose(game, &mut self.rng, &self.roster.solver, stop);
                let column = column.filter(|_| !stop.load(Relaxed)).ok_or(STOPPED)?;
                // It has no clock, so that it plays alike on any machine.
                let time = start.elapsed();
                return Ok(Reply { column: Some(column as i64), time, ..Reply::default() });
            }
            Kind::Function(function) => {
                let (request, function) = (self.request(game), lock(function));
                (!stop.load(Relaxed)).then_some(()).ok_or(STOPPED)?;
                let start = Instant::now();
                let (line, log) = function(&request);
                Answer { line: Some(line), log, time: start.elapsed() }
            }
            Kind::Agent(..) | Kind::Command(_) => self.ask_process(game, allowed, stop)?,
        };
        self.bank = self.bank.saturating_sub(time.saturating_sub(move_time));
        let (column, forfeit) = if time > allowed {
            let why = format!("[it did not answer within {:.3} s]", allowed.as_secs_f64());
            (None, Some((ForfeitCause::Timeout, why)))
        } else {
            self.judge(line.as_deref(), game)
        };
        let log = forfeit.as_ref().map(|(_, why)| {
            let written = self.process.take().map_or(log, Process::into_log);
            (written + why).trim_end().to_owned()
        });
        Ok(Reply { column, forfeit: forfeit.map(|(cause, _)| cause), log, time })
    }

    fn ask_process(
        &mut self,
        game: &Game,
        allowed: Duration,
        stop: &AtomicBool,
    ) -> Result<Answer, String> {
        let own = self.process.take();
        let is_told = self.told_bank.replace(self.bank) == Some(self.bank) && own.is_some();
        // Reading JSON would be much of what a quick agent's move takes.
        let request = match self.player.kind {
            Kind::Agent(..) if is_told => game
                .board()
                .cells()
                .iter()
                .map(|&cell| char::from(b'0' + cell))
                .chain(['\n'])
                .collect(),
            _ => self.request(game),
        };
        let mut process = own.map_or_else(|| self.roster.process(self.player, stop), Ok)?;
        let (mut line, time) = process
            .ask(request.as_bytes(), allowed, stop)
            .map_err(|error| format!("cannot wait for {}: {error}", quote(&self.player.name)))?;
        self.process = Some(process);
        if let (Kind::Agent(..), Some(line)) = (&self.player.kind, &mut line) {
            // So the runner says that the agent has a thread or a child of its own.
            self.is_tidy = !line.ends_with(" +");
            line.truncate(line.trim_end_matches(" +").len());
        }
        Ok(Answer { line, log: String::new(), time })
    }

    fn request(&self, game: &Game) -> String {
        let (rules, options) = (game.rules(), &self.roster.options);
        let has_moves = game.moves().len() + game.empty_cells() == rules.shape.cells();
        let request = Request {
            game: self.game,
            board: game.board().cells(),
            mark: game.to_move().map_or(0, |mover| mover.number()),
            moves: has_moves.then(|| game.moves()),
            rows: rules.shape.rows(),
            columns: rules.shape.columns(),
            inarow: rules.x.get(),
            seconds: options.move_time.as_secs_f64(),
            overage: options.overage.as_secs_f64(),
            bank: self.bank.as_secs_f64(),
            seed: self.seed,
        };
        serde_json::to_string(&request).unwrap_or_default() + "\n"
    }

    /// The column in an answer, and any forfeit with the last line of its log.
    fn judge(
        &self,
        line: Option<&str>,
        game: &Game,
    ) -> (Option<i64>, Option<(ForfeitCause, String)>) {
        let is_python = !matches!(self.player.kind, Kind::Command(_));
        let (column, width) = (line.and_then(|it| it.parse().ok()), game.rules().shape.columns());
        let why = match (line, column) {
            (_, Some(column)) if game.legal_columns().any(|legal| legal as i64 == column) => {
                return (Some(column), None);
            }
            (_, Some(column)) if (0..width as i64).contains(&column) => {
                format!("[it answered {column}, and that column is full]")
            }
            (_, Some(column)) => {
                format!("[it answered {column}, and the columns are 0 to {}]", width - 1)
            }
            (None, _) => return (None, Some((ForfeitCause::Error, String::new()))),
            (Some("error"), _) if is_python => return self.judge(None, game),
            (Some("invalid"), _) if is_python => String::new(),
            (Some(""), _) => "[it answered with a blank line]".into(),
            (Some(line), _) => format!("[it answered {}, which is no column]", quote(line)),
        };
        (column, Some((ForfeitCause::IllegalMove, why)))
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if let (Kind::Agent(_, idle), true) = (&self.player.kind, self.is_tidy) {
            lock(idle).extend(self.process.take());
        }
    }
}

impl Roster {
    /// Asks a player for one move, and says what is wrong if it forfeits.
    pub(crate) fn try_out(
        &self,
        player: usize,
        game: &Game,
        stop: &AtomicBool,
    ) -> Result<Option<String>, String> {
        if matches!(self.players[player].kind, Kind::Yardstick(_)) {
            return Ok(None);
        }
        let Reply { forfeit, log, .. } = Seat::new(self, player, "trial", 0).reply(game, stop)?;
        Ok(forfeit.map(|cause| {
            let (cause, log) =
                (cause.name().replace('_', " "), quoted_lines(&log.unwrap_or_default()));
            format!(
                "fails a trial move ({cause}), and will forfeit wherever it does so:\n{}",
                log.trim_end()
            )
        }))
    }
}
