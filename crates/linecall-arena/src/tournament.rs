//! Plays the games of a schedule that a file lacks, some at once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use linecall::connect::{Game, GameResult, Rules};
use linecall_records::{Options, Task, Tournament, cores, count, fan_out};

use crate::digest::digest;
use crate::entry::Entry;
use crate::games_file::{GamesFile, Output};
use crate::openings::openings;
use crate::played_game::PlayedGame;
use crate::roster::{Kind, Roster, lock};
use crate::schedule::Schedule;
use crate::seat::{STOPPED, Seat};

/// What a run tells its caller. It may come from any thread.
pub enum Event<'a> {
    /// What a remark is about, and the remark.
    Note(&'a str, &'a str),
    /// Play begins, with so many of the games played before, and so many in all.
    Start(usize, usize),
    /// A game that has just ended.
    Game(&'a PlayedGame),
    /// A game from an earlier run. These come before the start, and only if the file has no other kind.
    Earlier(&'a PlayedGame),
    /// The file turned out to be of another run, and the games told of so far do not count.
    Replaced,
}

/// An error ends the run.
type Tell<'a> = &'a (dyn Fn(Event<'_>) -> Result<(), String> + Sync);

struct Arena<'a> {
    rules: Rules,
    roster: Roster,
    schedule: Schedule,
    settings: String,
    threads: usize,
    stop: &'a AtomicBool,
    tell: Tell<'a>,
}

/// Runs a tournament under the options of [`Task::ConnectPlay`], and gives the standings of its games,
/// with those that the output had. Setting `stop` ends it, as a failure does.
///
/// # Errors
///
/// If a player cannot be started, or the openings or the output cannot be used.
pub fn play(
    entries: Vec<Entry>,
    options: &Options,
    output: Option<Output>,
    stop: &AtomicBool,
    tell: Tell<'_>,
) -> Result<Tournament, String> {
    let arena = Arena::new(entries, options, stop, tell)?;
    let fresh = || (vec![false; arena.schedule.games()], Tournament::default());
    let (mut is_played, mut standings) = fresh();
    let take = |game| arena.take_earlier(&game, &mut is_played, &mut standings);
    let inspected = output.map(|output| output.inspect(take)).transpose()?;
    if matches!(inspected, Some((_, false))) {
        (is_played, standings) = fresh();
        tell(Event::Replaced)?;
    }

    let games = arena.schedule.own_games();
    let open = games.clone().filter(|&index| !is_played[index]);
    let (all, left) = (games.count(), open.clone().count());
    if left < all {
        let had = format!("it has {} of the {} already", all - left, count(all, "game"));
        let advice = if left == 0 { "; to play them anew, delete it" } else { "" };
        tell(Event::Note("output", &(had + advice)))?;
    }
    if left > 0 {
        arena.try_players()?;
    }
    let file = inspected.map(|(inspected, _)| inspected.open()).transpose()?;
    tell(Event::Start(all - left, all))?;
    let results = Mutex::new((file, standings));
    arena.each(open, |index| arena.add(&arena.play(index)?, &results))?;
    let (file, standings) = std::mem::take(&mut *lock(&results));
    file.map_or(Ok(()), GamesFile::finish).map(|()| standings)
}

impl<'a> Arena<'a> {
    fn new(
        entries: Vec<Entry>,
        options: &Options,
        stop: &'a AtomicBool,
        tell: Tell<'a>,
    ) -> Result<Arena<'a>, String> {
        if entries.len() < 2 {
            return Err("a tournament needs at least two players".into());
        }
        let (roster, play) = (Roster::new(entries, options)?, &options.play);
        let (openings, notes) = openings(options, stop)?;
        notes.iter().try_for_each(|note| tell(Event::Note("openings", note)))?;
        let schedule = Schedule::new(roster.players.len(), openings, play)?;
        let rules = Rules::new(options.boards.shape, options.boards.x);
        let players: Vec<_> = roster.players.iter().map(|it| [&it.name, &it.identity]).collect();
        let settings = serde_json::json!([
            [rules.shape.rows(), rules.shape.columns(), rules.x.get(), play.rounds],
            [play.move_time.as_secs_f64(), play.overage.as_secs_f64()],
            options.seed,
            play.is_gauntlet,
            players,
        ]);
        let openings = serde_json::to_string(&schedule.openings).unwrap_or_default();
        let settings = format!("{:016x}", digest(settings.to_string() + &openings));
        let has = |test: fn(&Kind) -> bool| roster.players.iter().any(|player| test(&player.kind));
        // A function may keep the state of its game.
        let threads =
            if has(|kind| matches!(kind, Kind::Function(_))) { 1 } else { options.threads };
        if threads > cores() && has(|kind| !matches!(kind, Kind::Yardstick(_))) {
            let note = "with more games at once than cores, a player that thinks until its time is up gets less done";
            tell(Event::Note("threads", note))?;
        }
        Ok(Arena { rules, roster, schedule, settings, threads, stop, tell })
    }

    /// Works on some items in their order, a few at once. The first failure stops the others.
    fn each(
        &self,
        items: impl Iterator<Item = usize> + Send,
        work: impl Fn(usize) -> Result<(), String> + Sync,
    ) -> Result<(), String> {
        let (items, failure) = (Mutex::new(items), Mutex::new(None));
        fan_out(self.threads, || {
            let next = || lock(&items).next().filter(|_| !self.stop.load(Relaxed));
            if let Err(why) = std::iter::from_fn(next).try_for_each(&work) {
                lock(&failure).get_or_insert(why);
                self.stop.store(true, Relaxed);
            }
        });
        let failure = lock(&failure).take();
        failure.or_else(|| self.stop.load(Relaxed).then(|| STOPPED.into())).map_or(Ok(()), Err)
    }

    fn start_of(&self, opening: &[usize]) -> Result<Game, String> {
        let mut game = Game::new(self.rules);
        let played = opening.iter().try_for_each(|&column| game.play(column).map(drop));
        played.map(|()| game).map_err(|why| why.to_string())
    }

    fn try_players(&self) -> Result<(), String> {
        let game = self.start_of(&self.schedule.openings[0])?;
        self.each(0..self.roster.players.len(), |player| {
            let failure = self.roster.try_out(player, &game, self.stop)?;
            self.roster.keep_only(&[0, 1]);
            let name = &self.roster.players[player].name;
            failure.map_or(Ok(()), |failure| (self.tell)(Event::Note(name, &failure)))
        })
    }

    fn take_earlier(
        &self,
        game: &PlayedGame,
        is_played: &mut [bool],
        standings: &mut Tournament,
    ) -> Result<(), &'static str> {
        if game.settings != self.settings {
            return Err("is of a run with other players, agent files, interpreter or settings");
        }
        let index = game.id.parse::<usize>().ok().and_then(|id| id.checked_sub(1));
        let played = game.ruling(Task::ConnectAudit).and_then(|ruling| ruling.played());
        let found = index.and_then(|index| is_played.get_mut(index)).zip(played);
        let (is_played, played) = found.ok_or("was changed after it was written")?;
        if !std::mem::replace(is_played, true) {
            standings.add(&played);
            (self.tell)(Event::Earlier(game)).map_err(|_| "cannot be passed on")?;
        }
        Ok(())
    }

    fn play(&self, index: usize) -> Result<PlayedGame, String> {
        let ((players, opening), id) = (self.schedule.game(index), (index + 1).to_string());
        self.roster.keep_only(&players);
        let mut seats = players.map(|player| Seat::new(&self.roster, player, &id, index as u64));
        let mut game = self.start_of(opening)?;
        let mut played = PlayedGame {
            id: id.clone(),
            rows: self.rules.shape.rows(),
            columns: self.rules.shape.columns(),
            x: self.rules.x.get(),
            first: self.rules.first.number(),
            moves: opening.iter().map(|&column| column as i64).collect(),
            players: players.map(|player| self.roster.players[player].name.clone()),
            winner: 0,
            forfeit: None,
            given_moves: opening.len(),
            seconds: vec![0.0; opening.len()],
            log: None,
            settings: self.settings.clone(),
        };
        while let Some(mover) = game.to_move() {
            let reply = seats[usize::from(mover.number() - 1)].reply(&game, self.stop)?;
            played.moves.extend(reply.column);
            played.seconds.extend(reply.column.map(|_| reply.time.as_micros() as f64 / 1e6));
            if let Some(cause) = reply.forfeit {
                (played.winner, played.log) = (mover.opponent().number(), reply.log);
                played.forfeit = Some(cause.name().into());
                break;
            }
            game.play(reply.column.unwrap_or(-1) as usize).map_err(|why| why.to_string())?;
        }
        if let Some(GameResult::Win(winner)) = game.result() {
            played.winner = winner.number();
        }
        Ok(played)
    }

    /// The standings come from the audit of each game, as they do for any other file.
    fn add(
        &self,
        game: &PlayedGame,
        results: &Mutex<(Option<GamesFile>, Tournament)>,
    ) -> Result<(), String> {
        let played = game.ruling(Task::ConnectAudit).and_then(|ruling| ruling.played());
        let played =
            played.ok_or_else(|| format!("game {} does not pass its own audit", game.id))?;
        let (file, standings) = &mut *lock(results);
        file.as_mut().map_or(Ok(()), |file| file.add(game))?;
        standings.add(&played);
        (self.tell)(Event::Game(game))
    }
}
