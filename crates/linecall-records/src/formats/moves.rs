//! One Connect X game a line.

use super::plan::{Evidence, Plan, Proposal, may_be_a_count, may_be_a_size};
use crate::fields::connect::read_score;
use crate::model::game_options::BoardOptions;
use crate::model::note::Topic;
use crate::model::place::{Origin, SourceText};
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::{BoardRecord, DigitLines, Record, Sink, refuse};
use crate::model::remedy::{Change, Ground, Rival};
use crate::model::request::{InPlace, Request, Subject};
use crate::model::roles::Role;
use crate::model::spelling::{is_space, trim};
use crate::notation::moves::{self, Style};
use crate::schema::header::is_lone_name;
use crate::schema::profile::most;
use crate::syntax::frames::{Chunk, Framing};
use crate::syntax::head::{Head, Line};
use crate::syntax::text::{counts_lines, has_word, is_filler, numbers, split_label};
use crate::syntax::value::Value;
use crate::thresholds::{LEAST_RUN, LONGEST_COUNT, MOST_WORDS};

struct MoveLines(Style);

impl MoveLines {
    fn plan(self, titles: &[Line<'_>]) -> Plan {
        Plan::of_chunks(titles, Framing::Lines, move |chunk, request, sink| {
            self.read(chunk, request, sink)
        })
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        let options = &request.options.boards;
        // Every game is read into this one record, which saves an allocation for each.
        let mut game = BoardRecord::new(options);
        let base = options.base.unwrap_or(1);
        let has_digit_games = self.0 != Style::ScoredLine
            && options.pad.is_none()
            && options.shape.columns() + usize::from(base) <= 10;
        if has_digit_games && let Some(counter) = sink.game_counter() {
            let (bytes, lines, rules) = (&chunk.bytes, &chunk.lines(), game.game.rules);
            let mut read = |index: usize, sink: &mut dyn Sink| {
                chunk.read_line(index, lines[index].clone(), sink, |line, sink| {
                    self.read_line(line, &mut game, request, sink)
                });
            };
            counter.digit_lines(DigitLines { bytes, lines, left: b'0' + base, rules }, &mut read);
        } else {
            chunk.read_each(sink, |line, sink| self.read_line(line, &mut game, request, sink));
        }
    }

    #[inline(always)]
    fn read_line(
        &self,
        line: SourceText<'_>,
        game: &mut BoardRecord,
        request: &Request,
        sink: &mut dyn Sink,
    ) -> Result<()> {
        if is_filler(line.text) {
            return Ok(());
        }
        let (id, moves) = split_id(line.text);
        // A solver writes the empty board's score after no moves and a space.
        let may_be_score = self.0 == Style::ScoredLine
            && trim(line.text).parse().is_ok_and(|score: i8| {
                usize::from(score.unsigned_abs()) <= request.options.boards.shape.cells() / 2
            });
        let lone_score = may_be_score.then(|| moves.strip_prefix(' ')).flatten();
        if may_be_score && lone_score.is_none() && request.reads_scores() {
            let problem =
                Code::Ambiguous.of(trim(moves), "may be a game, or the empty board's score");
            return Err(
                problem.with_hint("put a space before that score; or give the game its own")
            );
        }
        let moves = if lone_score.is_some() { "" } else { moves };
        let read = game.read_moves(moves, self.0, &request.options.boards).and_then(|score| {
            let score = score.or(lone_score);
            if request.reads_scores() {
                game.score =
                    read_score(score.map(|score| Value::cell("score", score)), request, sink)?;
            }
            Ok(())
        });
        match read {
            Ok(()) => sink.record(Origin { id, ..line.origin() }, Record::Board(game)),
            Err(problem) => refuse(problem, id, Some(line), sink),
        }
        Ok(())
    }
}

/// The label of a line such as `Game 1: 4455`, and the rest. Without a number it tells no game
/// from another, and may be a player's name in a log.
#[inline]
fn split_id(line: &str) -> (Option<&str>, &str) {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return (None, line);
    }
    match split_label(trim(line)) {
        (Some(label), moves) if label.contains(char::is_numeric) && !trim(moves).is_empty() => {
            (Some(label), moves)
        }
        _ => (None, line),
    }
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let options = &request.options.boards;
    match request.in_place.filter(|_| request.options.format.is_none()) {
        Some(InPlace::Moves) => {
            let refusal = Games::new(&head.lines, options).refusal(request);
            let plan = refusal.map_or(Ok(MoveLines(Style::Field).plan(&[])), Err);
            return Some(Evidence::Declared.of(plan));
        }
        Some(_) => return None,
        None => {}
    }
    let (mut titles, mut lines) = split_titles(head, options);
    let header = [titles.last(), lines.first()]
        .into_iter()
        .flatten()
        .find(|line| is_lone_name(line.text, Role::Moves, request));
    if let Some(header) = header {
        (titles, lines) = (
            &titles[..titles.partition_point(|title| title.index < header.index)],
            &lines[usize::from(lines[0].index == header.index)..],
        );
    }
    let games = Games::new(lines, options);
    let is_named = request.options.format.is_some();
    let count = head.starts_with_count(lines).then(|| may_be_a_count(&lines[0], "moves"));
    let refusal = count.or_else(|| games.refusal(request)).filter(|_| !is_named);
    let evidence = match () {
        () if is_named || header.is_some() && games.are_most_lines() => Evidence::Declared,
        () if refusal.is_some() && games.are_unlike_rows() => Evidence::Marks,
        () if header.is_some() => Evidence::Outline,
        () if !games.are_most_lines() => return None,
        () if games.all_within(0) && request.subject.favours_games() => Evidence::Asked,
        () if games.are_unlike_rows() => Evidence::Marks,
        () => Evidence::Chance,
    };
    let fits = games.all_within(0) || request.subject.favours_games() && games.all_within(-1);
    let score = if games.scores.is_empty() { "" } else { " and its score" };
    let (rows, columns) = (options.shape.rows(), options.shape.columns());
    let note = format!("read each line as a game{score}, on {rows} rows and {columns} columns");
    let plan = Plan { rivals: games.winners(request), ..MoveLines(games.style).plan(titles) }
        .under_name(header.copied(), Role::Moves)
        .with_notes((!is_named).then(|| Topic::Reading.say(note)));
    let offer = (fits && refusal.is_none()).then_some("a game in each line");
    Some(Proposal { evidence, plan: refusal.map_or(Ok(plan), Err), offer })
}

fn parse<'a>(
    text: &'a str,
    style: Style,
    options: &BoardOptions,
) -> Result<(Vec<i64>, Option<&'a str>)> {
    let mut record = BoardRecord::new(options);
    let score = record.read_moves(split_id(text).1, style, options)?;
    Ok((record.game.moves.unwrap_or_default(), score))
}

/// The titles above some games, none of which could be a damaged game itself.
pub(super) fn split_titles<'h, 'a>(
    head: &'h Head<'a>,
    options: &BoardOptions,
) -> (&'h [Line<'a>], &'h [Line<'a>]) {
    let has_digit_games = head.lines.iter().any(|line| !line.text.contains(char::is_alphabetic));
    let could_be_letters =
        |line: &str| !trim(line).contains(is_space) || parse(line, Style::Line, options).is_ok();
    let fits = |word: &str| {
        parse(word, Style::Line, options).is_ok_and(|(moves, _)| {
            moves.iter().all(|&column| column < options.shape.columns() as i64)
        })
    };
    let is_damaged_game = |line: &str| {
        let words = moves::words(line).unwrap_or_default();
        2 * words.iter().filter(|word| word.len() == 1 && fits(word)).count() > words.len()
            || !has_digit_games
                && words.first().is_some_and(|word| word.len() > LONGEST_COUNT && fits(word))
    };
    let is_labelled_game = |line: &str| {
        split_id(line).0.is_some()
            && parse(line, Style::Line, options).is_ok_and(|(moves, _)| {
                line.ends_with(char::is_numeric)
                    && moves
                        .iter()
                        .all(|column| (0..options.shape.columns() as i64).contains(column))
            })
    };
    head.split_titles(|line| {
        is_prose(line)
            && (has_digit_games || !could_be_letters(line))
            && !is_damaged_game(line)
            && !is_labelled_game(line)
    })
}

/// Whether a line starts with a word, and has no number that could be a damaged game's moves.
fn is_prose(line: &str) -> bool {
    let is_date = |number: &str| {
        matches!(number.len(), 4 | 8) && (number.starts_with("19") || number.starts_with("20"))
    };
    let has_moves = numbers(line).any(|number| number.len() > LONGEST_COUNT && !is_date(number))
        || numbers(line).count() > MOST_WORDS;
    let starts_with_letter =
        line.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_alphabetic);
    has_word(line) && starts_with_letter && !has_moves
}

/// A sample of lines, read as games.
struct Games<'h, 'a> {
    lines: &'h [Line<'a>],
    style: Style,
    /// The moves of each line that has some.
    moves: Vec<Vec<i64>>,
    scores: Vec<&'a str>,
    options: &'h BoardOptions,
}

impl<'h, 'a> Games<'h, 'a> {
    fn new(lines: &'h [Line<'a>], options: &'h BoardOptions) -> Games<'h, 'a> {
        let scores: Vec<_> = lines
            .iter()
            .filter_map(|line| parse(line.text, Style::Line, options).ok()?.1)
            .collect();
        let style = if scores.is_empty() { Style::Line } else { Style::ScoredLine };
        let moves = lines.iter().filter_map(|line| match parse(line.text, style, options) {
            Ok((moves, _)) => Some(moves),
            // These problems still show that the line was meant as a game.
            Err(problem) => (problem.kind() == Code::Ambiguous
                || !problem.hints().is_empty()
                || !problem.suggestions().is_empty())
            .then(Vec::new),
        });
        Games { lines, style, moves: moves.collect(), scores, options }
    }

    fn are_most_lines(&self) -> bool {
        !self.moves.is_empty() && 2 * self.moves.len() >= self.lines.len()
    }

    /// Whether every move is on a board whose left column is this one.
    fn all_within(&self, left: i64) -> bool {
        self.moves.iter().flatten().all(|column| (left..left + self.columns()).contains(column))
    }

    /// Whether the lines have what no row of a board has: higher digits, or letters of columns.
    fn are_unlike_rows(&self) -> bool {
        let is_unlike = |line: &&Line<'_>| {
            line.text.contains(|c: char| ('3'..='9').contains(&c) || c.is_alphabetic())
        };
        let unlike = self.lines.iter().filter(is_unlike).count();
        let is_even = self.moves.windows(2).all(|pair| pair[0].len() == pair[1].len());
        let are_letters = most(self.lines, |line| line.text.contains(char::is_alphabetic));
        let strays = |moves: &Vec<i64>| {
            !moves.iter().all(|column| (-1..self.columns() + LEAST_RUN as i64).contains(column))
        };
        (2 * unlike > self.lines.len() || unlike > 0 && !is_even)
            && (!are_letters
                || self.are_most_lines() && !most(&self.moves, strays)
                || self.are_numbered_turns())
    }

    fn first_words(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().filter_map(|line| moves::words(line.text).ok()?.first().copied())
    }

    fn is_counted(&self, least_lines: usize) -> bool {
        counts_lines(self.lines.iter().map(|line| line.text), least_lines)
    }

    /// Whether the lines are `1. 4 4`, `2. 5 5` and so on.
    fn are_numbered_turns(&self) -> bool {
        self.is_counted(2)
            && self.first_words().all(|word| moves::move_number(word).is_some())
            && parse(self.lines[0].text, Style::Line, self.options).is_ok()
    }

    /// Why the lines may not be one game each, although each can be parsed as one.
    fn refusal(&self, request: &Request) -> Option<Problem> {
        let words = |line: &Line<'_>| moves::words(line.text).map_or(0, |words| words.len());
        let is_one_turn = |line: &Line<'_>| {
            parse(line.text, self.style, self.options).is_ok_and(|(moves, score)| {
                score.is_none() && (1..=2).contains(&moves.len()) && moves.len() == words(line)
            })
        };
        // Of two numbers on each line, one may be the row, the player or a count.
        let are_pairs = self.lines.iter().all(|line| words(line) == 2 && is_one_turn(line));
        let one_of_two = ["2", "1"].map(|place| vec![Change::map(Role::Move, place)]);
        let one_game = vec![Change::set("format", "one-game")];
        let (cause, other) = if self.are_numbered_turns() {
            ("these lines are numbered as the turns of one game are", Some(one_game))
        } else if self.lines.len() > 1
            && request.subject != Subject::Values
            && most(self.lines, is_one_turn)
        {
            match self.lines.iter().all(is_one_turn) {
                true => (
                    "each line has only one turn, so together they may be one game",
                    Some(one_game),
                ),
                false => (
                    "most lines are too short for games, and may be turns, or a board's rows with no . in their empty cells",
                    None,
                ),
            }
        } else if self.is_counted(LEAST_RUN) && !self.moves.iter().any(Vec::is_empty) {
            let rest = if self.lines.iter().all(|line| words(line) == 2) { "2" } else { "2.." };
            (
                "the first number of each line counts the lines, and may be no move",
                Some(vec![Change::map(Role::Moves, rest)]),
            )
        } else if let [first, others @ ..] = self.lines
            && request.subject != Subject::Values
            && !others.is_empty()
            && is_one_turn(first)
            && others.iter().all(|line| words(line) >= MOST_WORDS)
        {
            return Some(may_be_a_size(first));
        } else {
            return None;
        };
        let both =
            other.into_iter().flat_map(|other| [other, vec![Change::set("format", "moves")]]);
        let both = one_of_two.into_iter().filter(|_| are_pairs).chain(both);
        Some(
            Code::Ambiguous
                .because(cause)
                .suggesting_each(both)
                .on_line(self.lines[0].source_text().line),
        )
    }

    /// The readings in which a number before or after each game is its winner.
    fn winners(&self, request: &Request) -> Vec<Rival> {
        let is_winner = |word: &str| ["0", "1", "2", "-1"].contains(&word);
        let with =
            |moves, winner| [Change::map(Role::Moves, moves), Change::map(Role::Winner, winner)];
        let is_after = request.subject == Subject::Games
            && self.scores.iter().all(|score| is_winner(score))
            && self.scores.iter().any(|&score| score != "0");
        let is_before = self.lines.len() >= LEAST_RUN && self.first_words().all(is_winner);
        [
            is_after.then(|| Ground::Name.of(with("1", 2))),
            is_before.then(|| Ground::Pattern.of(with("2..", 1))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn columns(&self) -> i64 {
        self.options.shape.columns() as i64
    }
}
