//! The players of one run, and their processes.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use linecall::connect::Solver;
use linecall_records::{Options, PlayOptions, printable, quote, quoted_lines};
use tempfile::TempDir;

use crate::entry::{Entry, Function, What, tell_apart};
use crate::process::{Process, Warden};
use crate::submission::{is_archive, main_file};
use crate::yardstick::Yardstick;

/// The source of the Python program that runs a Kaggle agent.
pub const RUNNER: &str = include_str!("runner.py");

/// For the interpreter itself, which is charged to no player.
const START_TIME: Duration = Duration::from_secs(60);

pub(crate) enum Kind {
    /// Its file, and its runners that are in no game. One serves game after game, since libraries
    /// are slow to load.
    Agent(PathBuf, Mutex<Vec<Process>>),
    Yardstick(Yardstick),
    /// It is started anew for each game.
    Command(Vec<String>),
    /// One call is made at a time, since calls share Python's lock and the function's state.
    Function(Mutex<Function>),
}

pub(crate) struct Player {
    pub(crate) name: String,
    /// Tells it from another player of that name, on any machine.
    pub(crate) identity: String,
    pub(crate) kind: Kind,
}

pub(crate) struct Roster {
    pub(crate) players: Vec<Player>,
    pub(crate) options: PlayOptions,
    pub(crate) seed: u64,
    pub(crate) solver: Arc<Solver>,
    /// `None` if no player has a process.
    warden: Option<Arc<Warden>>,
    /// Where archives are unpacked.
    _scratch: Option<TempDir>,
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Roster {
    pub(crate) fn new(mut entries: Vec<Entry>, options: &Options) -> Result<Roster, String> {
        tell_apart(&mut entries)?;
        let has = |test: fn(&What) -> bool| entries.iter().any(|entry| test(&entry.what));
        let failure = |error: io::Error| format!("cannot run the players: {error}");
        let scratch = has(|what| matches!(what, What::Agent(path) if is_archive(path)))
            .then(|| TempDir::with_prefix("linecall-"));
        let scratch = scratch.transpose().map_err(failure)?;
        let folder = scratch.as_ref().map(TempDir::path);
        let warden = has(|what| matches!(what, What::Agent(_) | What::Command(_)))
            .then(|| Warden::start(folder).map(Arc::new));
        let warden = warden.transpose().map_err(failure)?;
        let player = |(index, Entry { name, what, .. }): (usize, Entry)| {
            let (identity, kind) = match what {
                What::Agent(path) => {
                    let own = folder.unwrap_or(&path).join(index.to_string());
                    let (main, digest) = main_file(&path, &own).map_err(|error| {
                        format!("{}: {error}", printable(&path.to_string_lossy()))
                    })?;
                    (
                        format!("{digest} {}", options.play.python),
                        Kind::Agent(main, Mutex::default()),
                    )
                }
                What::Yardstick(Yardstick::Random) => {
                    ("random".into(), Kind::Yardstick(Yardstick::Random))
                }
                What::Yardstick(greedy @ Yardstick::Greedy(chance)) => {
                    (chance.to_string(), Kind::Yardstick(greedy))
                }
                What::Command(words) => (words.join("\0"), Kind::Command(words)),
                What::Function(function, source) => (source, Kind::Function(Mutex::new(function))),
            };
            Ok(Player { name, identity, kind })
        };
        Ok(Roster {
            players: entries.into_iter().enumerate().map(player).collect::<Result<_, String>>()?,
            options: PlayOptions { examinee: None, ..options.play.clone() },
            seed: options.seed,
            solver: options.solve.solver.clone().unwrap_or_default(),
            warden,
            _scratch: scratch,
        })
    }

    /// A process for one game of a player that needs one.
    pub(crate) fn process(&self, player: &Player, stop: &AtomicBool) -> Result<Process, String> {
        match &player.kind {
            Kind::Agent(file, idle) => {
                let idle = lock(idle).pop();
                let mut process = idle.map_or_else(|| self.runner(file, stop), Ok)?;
                process.clear_log();
                Ok(process)
            }
            Kind::Command(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                self.start(command).map_err(|why| {
                    if !words[0].contains('/') && Path::new(&words[0]).is_file() {
                        return format!("{why}\n  A program in this folder needs ./ before its name.");
                    }
                    format!("{why}\n  A player is a .py file, a folder or an archive with a main.py, random, greedy, solver or a command.")
                })
            }
            _ => Err("this player has no process".into()),
        }
    }

    fn start(&self, command: Command) -> Result<Process, String> {
        let program = quote(&command.get_program().to_string_lossy());
        let warden = self.warden.as_ref().ok_or(io::ErrorKind::Unsupported.into());
        let process = warden.and_then(|warden| Process::start(command, warden));
        process.map_err(|error| format!("cannot start {program}: {error}"))
    }

    fn runner(&self, file: &PathBuf, stop: &AtomicBool) -> Result<Process, String> {
        let mut command = Command::new(&self.options.python);
        command.args(["-B", "-u", "-c", RUNNER]).arg(file);
        // Else the order of a set of strings would differ from run to run.
        command.env("PYTHONHASHSEED", std::env::var_os("PYTHONHASHSEED").unwrap_or("0".into()));
        let mut process = self.start(command)?;
        // A site's own start-up code may print first.
        while let Ok((Some(line), _)) = process.ask(b"", START_TIME, stop) {
            if line == "ready" {
                return Ok(process);
            }
            if stop.load(std::sync::atomic::Ordering::Relaxed) {
                break;
            }
        }
        let (python, log) = (quote(&self.options.python), quoted_lines(&process.into_log()));
        Err(format!("{python} does not run as Python 3.7 or later does:\n{}", log.trim_end()))
    }

    /// Ends the idle runners of all other players, whose memory may be needed.
    pub(crate) fn keep_only(&self, kept: &[usize]) {
        for (index, player) in self.players.iter().enumerate() {
            if let (Kind::Agent(_, idle), false) = (&player.kind, kept.contains(&index)) {
                lock(idle).clear();
            }
        }
    }
}
