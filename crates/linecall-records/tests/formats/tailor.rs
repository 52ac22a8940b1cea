//! Known games and hands, written as strangers write them.

use fastrand::Rng;
use linecall_records::{Input, Task};
use serde_json::{Value, json};

use crate::containers::{CONTAINERS, Table, cell, input};
use crate::reading::file;

/// A game that a plain simulation played to its end.
struct Played {
    moves: Vec<usize>,
    /// Row by row from the top.
    cells: Vec<Vec<usize>>,
    winner: usize,
}

fn play(rng: &mut Rng, [rows, columns, x]: [usize; 3]) -> Played {
    let mut game = Played { moves: Vec::new(), cells: vec![vec![0; columns]; rows], winner: 0 };
    while game.winner == 0 && game.moves.len() < rows * columns {
        let (column, player) = (rng.usize(..columns), game.moves.len() % 2 + 1);
        let Some(row) = (0..rows).rfind(|&row| game.cells[row][column] == 0) else { continue };
        game.cells[row][column] = player;
        game.moves.push(column);
        let is_own = |row: isize, column: isize| {
            game.cells.get(row as usize).and_then(|it| it.get(column as usize)) == Some(&player)
        };
        let run = |[down, right]: [isize; 2]| {
            (1..)
                .take_while(|step| {
                    is_own(row as isize + step * down, column as isize + step * right)
                })
                .count()
        };
        let has_line = [[0, 1], [1, 0], [1, 1], [1, -1]]
            .iter()
            .any(|&[a, b]| run([a, b]) + run([-a, -b]) + 1 >= x);
        game.winner = if has_line { player } else { 0 };
    }
    game
}

/// A source in disguise, and the fields of its true reports.
pub(crate) struct Source {
    pub(crate) task: Task,
    pub(crate) names: &'static [&'static str],
    pub(crate) input: Box<dyn Fn() -> Input>,
    pub(crate) shown: String,
    pub(crate) truth: Vec<String>,
    pub(crate) is_disguised: bool,
}

/// Draws disguises, and keeps count of them.
pub(crate) struct Tailor {
    pub(crate) rng: Rng,
    pub(crate) disguises: usize,
}

impl Tailor {
    /// Mostly the first, which is the plain one.
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        let index = if self.rng.u8(..4) == 0 { self.rng.usize(1..choices.len()) } else { 0 };
        self.disguises += usize::from(index > 0);
        choices[index]
    }

    fn source(
        &mut self,
        task: Task,
        names: &'static [&'static str],
        mut table: Table,
        truth: Vec<String>,
    ) -> Source {
        let container = self.rng.choice(CONTAINERS).unwrap();
        for name in
            ["depth", "elapsed", "note"].into_iter().filter(|_| self.rng.bool()).collect::<Vec<_>>()
        {
            for row in &mut table {
                let value = match name {
                    "depth" => json!(self.rng.usize(1..7)),
                    "elapsed" => json!(self.rng.usize(1000..99_999)),
                    _ => json!(self.rng.choice(["ok", "a close one", "bad"]).unwrap()),
                };
                row.push((name.into(), value));
            }
        }
        let shown = format!("{container:?} of {:?}", &table[..table.len().min(2)]);
        let input = Box::new(move || input(&table, container));
        Source { task, names, input, shown, truth, is_disguised: self.disguises > 0 }
    }

    fn text(
        &self,
        task: Task,
        names: &'static [&'static str],
        text: String,
        truth: Vec<String>,
    ) -> Source {
        let (shown, input) = (format!("{text:?}"), Box::new(move || file(&text)));
        Source { task, names, input, shown, truth, is_disguised: self.disguises > 0 }
    }

    pub(crate) fn games(&mut self) -> Source {
        let [rows, columns] = self.pick(&[[6, 7], [7, 8], [6, 9], [5, 7]]);
        let (x, count) = (self.pick(&[4, 3, 5]), self.rng.usize(4..14));
        let mut games: Vec<_> =
            (0..40 * count).map(|_| play(&mut self.rng, [rows, columns, x])).collect();
        // No list of moves shows that a board was smaller, and so full.
        games.retain(|game| game.winner > 0);
        games.truncate(count);
        let truth = games.iter().map(|game| format!("line {} {}", game.winner, game.moves.len()));
        let (task, names) = (Task::ConnectAudit, &["ending", "winner", "moves", "faults"]);
        let (shape, mut truth) = (self.rng.u8(..6), Vec::from_iter(truth));
        let is_list = shape == 2;
        let base = self.pick(&[usize::from(!is_list), usize::from(is_list)]);
        let between =
            self.rng.choice(if shape < 2 { &[" ", ","][..] } else { &["", " "] }).unwrap();
        let written = |game: &Played| {
            Vec::from_iter(game.moves.iter().map(|it| (it + base).to_string())).join(between)
        };
        // One game is too little to show another size or X.
        if shape == 0 && self.disguises == 0 && self.pick(&[false, true]) {
            return self.text(
                task,
                names,
                written(&games[0]).replace(between, "\n"),
                truth[..1].into(),
            );
        }
        if shape < 2 {
            let lead = self.pick(&["", "count", "id", "length", "winner"]);
            let line = |(index, game): (usize, &Played)| match lead {
                "count" => format!("{}{between}{}\n", index + 1, written(game)),
                "id" => format!("{}{between}{}\n", 1000 + 37 * index, written(game)),
                "length" => format!("{}{between}{}\n", game.moves.len(), written(game)),
                "winner" => format!("{}{between}{}\n", game.winner, written(game)),
                _ => written(game) + "\n",
            };
            return self.text(task, names, games.iter().enumerate().map(line).collect(), truth);
        }
        let (moves, winner) = (
            self.pick(&["moves", "history", "movs", "zuege"]),
            self.pick(&["winner", "result", "winer", "Outcome"]),
        );
        let (one, key) =
            (self.pick(&["move", "col", "DropCol"]), self.pick(&["game", "match", "GameId"]));
        let (x_name, has_size) = (self.pick(&["x", "WinLength", "inarw"]), self.rng.bool());
        // Single moves count from 1 as text, and from 0 where they have a type.
        self.disguises += usize::from(shape == 3);
        let (mut table, liar) = (Table::new(), self.rng.usize(..2 * count));
        for (index, game) in games.iter().enumerate() {
            let claim = if index == liar { 3 - game.winner } else { game.winner };
            truth[index] += if index == liar { " wrong_result@null" } else { "" };
            let sizes = [("rows", rows), ("columns", columns), (x_name, x)]
                .into_iter()
                .filter(|_| has_size);
            let rest: Vec<_> = sizes
                .chain([(winner, claim)])
                .map(|(name, it)| (name.to_owned(), json!(it)))
                .collect();
            let row = |own: &[(&str, Value)]| {
                own.iter().map(|it| (it.0.to_owned(), it.1.clone())).chain(rest.clone()).collect()
            };
            match shape {
                2 => table.push(row(&[(
                    moves,
                    json!(Vec::from_iter(game.moves.iter().map(|it| it + base))),
                )])),
                3 => table.extend(
                    game.moves
                        .iter()
                        .map(|it| row(&[(key, json!(index)), (one, json!(it + base))])),
                ),
                _ => table.push(row(&[(moves, json!(written(game)))])),
            }
        }
        self.source(task, names, table, truth)
    }

    pub(crate) fn boards(&mut self) -> Source {
        let [rows, columns] = self.pick(&[[6, 7], [5, 6], [7, 8]]);
        let games: Vec<_> =
            (0..self.rng.usize(4..14)).map(|_| play(&mut self.rng, [rows, columns, 4])).collect();
        let truth =
            games.iter().map(|game| ["neither", "first", "second"][game.winner].into()).collect();
        let (is_turned, is_flipped) = (self.pick(&[false, true]), self.pick(&[false, true]));
        let symbols = self.pick(&[[0, 1, 2], [0, 1, -1]]);
        let lines = |game: &Played| {
            let at = |row: usize, column: usize| {
                symbols[game.cells[if is_flipped { rows - 1 - row } else { row }][column]]
            };
            let (outer, inner) = if is_turned { (columns, rows) } else { (rows, columns) };
            let line =
                |a| Vec::from_iter((0..inner).map(|b| if is_turned { at(b, a) } else { at(a, b) }));
            Vec::from_iter((0..outer).map(line))
        };
        let (task, names, name) =
            (Task::ConnectJudge, &["outcome"], self.pick(&["board", "grid", "borad", "tablero"]));
        let row = |game: &Played, shape: u8| match shape {
            0 => vec![(name.to_owned(), json!(lines(game)))],
            1 => vec![(name.to_owned(), json!(lines(game).concat()))],
            _ => lines(game)
                .concat()
                .iter()
                .zip(1..)
                .map(|(it, at)| (format!("c{at}"), json!(it)))
                .collect(),
        };
        match self.rng.u8(..4) {
            3 => {
                let line = |game| {
                    Vec::from_iter(row(game, 2).iter().map(|it| cell(&it.1))).join(",") + "\n"
                };
                self.text(task, names, games.iter().map(line).collect(), truth)
            }
            shape => {
                let mut table: Table = games.iter().map(|game| row(game, shape)).collect();
                table.iter_mut().zip(0..).for_each(|(row, id)| row.push(("id".into(), json!(id))));
                self.source(task, names, table, truth)
            }
        }
    }

    /// Trains that are laid at one end, so that all are valid, or all but a last tile that is repeated.
    pub(crate) fn trains(&mut self) -> Source {
        let (highest, mut truth) = (self.pick(&[6, 12]), Vec::new());
        let mut train = || {
            let (mut tiles, mut end) = (Vec::<[usize; 2]>::new(), self.rng.usize(..=highest));
            for next in Vec::from_iter((0..12).map(|_| self.rng.usize(..=highest))) {
                if !tiles.contains(&[end, next]) && !tiles.contains(&[next, end]) {
                    tiles.push([std::mem::replace(&mut end, next), next]);
                }
            }
            truth.push((tiles.len() - 1).to_string());
            tiles.extend((self.rng.u8(..8) == 0).then_some(tiles[0]));
            tiles
        };
        let mut trains: Vec<_> = (0..6).map(|_| train()).collect();
        let (task, names, join) =
            (Task::DominoesJudge, &["last_valid"], self.pick(&["-", ",", "|"]));
        let written = |train: &Vec<[usize; 2]>| {
            Vec::from_iter(train.iter().map(|[a, b]| format!("{a}{join}{b}"))).join(" ")
        };
        match self.rng.u8(..4) {
            0 if self.pick(&[false, true]) => self.text(
                task,
                names,
                written(&trains.remove(0)).replace(' ', "\n"),
                truth[..1].into(),
            ),
            0 | 1 => {
                let is_counted = self.pick(&[false, true]);
                let line = |(train, number)| {
                    if is_counted {
                        format!("{number} {}\n", written(train))
                    } else {
                        written(train) + "\n"
                    }
                };
                self.text(task, names, trains.iter().zip(1..).map(line).collect(), truth)
            }
            shape => {
                let (name, is_flat) =
                    (self.pick(&["tiles", "bones", "tils", "fichas"]), self.pick(&[false, true]));
                let value = |train: &Vec<_>| match shape {
                    2 if is_flat => json!(train.concat()),
                    2 => json!(train),
                    _ => json!(written(train)),
                };
                let table = trains
                    .iter()
                    .zip(0..)
                    .map(|(it, id)| vec![("id".into(), json!(id)), (name.into(), value(it))])
                    .collect();
                self.source(task, names, table, truth)
            }
        }
    }

    /// Hands in which seat 0 goes out, and scores the one tile that seat 1 keeps.
    pub(crate) fn hands(&mut self) -> Source {
        let (tile, player) =
            (self.pick(&["tile", "bone", "piece"]), self.pick(&["player", "seat", "by"]));
        let (winner, size) =
            (self.pick(&["winner", "won_by", "victor"]), self.pick(&["hand_size", "handSize"]));
        let (mut table, mut truth) = (Table::new(), Vec::new());
        for index in 0..5 {
            let mut numbers = [0, 1, 2, 3, 4, 5, 6];
            self.rng.shuffle(&mut numbers);
            let ([a, b, c, d, e, ..], claim) =
                (numbers, usize::from(index == 4 && self.rng.bool()));
            let moves = [(0, [a, a]), (1, [a, b]), (0, [b, c])]
                .map(|(seat, it)| json!({player: seat, tile: it}));
            let hands = json!([[[a, a], [b, c]], [[a, b], [d, e]]]);
            let fields = [
                (size, json!(2)),
                ("hands", hands),
                ("moves", json!(moves)),
                (winner, json!(claim)),
            ];
            table.push(fields.map(|(name, value)| (name.to_owned(), value)).into());
            truth.push(format!(
                "out 0 {}{}",
                d + e,
                if claim == 1 { " wrong_result@null" } else { "" }
            ));
        }
        self.source(Task::DominoesAudit, &["ending", "winner", "points", "faults"], table, truth)
    }
}
