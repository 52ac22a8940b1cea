//! Known games and hands, written as strangers write them. Each source gets its true verdicts or a
//! refusal, and a refusal's hints lead to the true verdicts.

use fastrand::Rng;
use linecall_records::{Datum, Input, Options, Task};
use serde_json::{Value, json};

use crate::reading::*;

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

/// The fields of each record, in order.
type Table = Vec<Vec<(String, Value)>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Csv,
    Tsv,
    JsonLines,
    JsonArray,
    Records,
    Frame,
    Parquet,
}

const CONTAINERS: [Container; 7] = {
    use Container::*;
    [Csv, Tsv, JsonLines, JsonArray, Records, Frame, Parquet]
};

fn datum(value: &Value) -> Datum {
    match value {
        Value::Null => Datum::Null,
        Value::Bool(flag) => Datum::Flag(*flag),
        Value::Number(number) => Datum::Integer(number.as_i64().unwrap()),
        Value::String(text) => Datum::Text(text.clone()),
        Value::Array(items) => Datum::List(items.iter().map(datum).collect()),
        Value::Object(fields) => {
            Datum::Fields(fields.iter().map(|(key, it)| (key.clone(), datum(it))).collect())
        }
    }
}

fn cell(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

fn parquet(table: &Table) -> Vec<u8> {
    use arrow_array::{ArrayRef, Int64Array, RecordBatch, StringArray};
    let column = |(index, (name, first)): (usize, &(String, Value))| {
        let values = table.iter().map(|row| &row[index].1);
        let array: ArrayRef = match first {
            Value::Number(_) => {
                std::sync::Arc::new(Int64Array::from_iter(values.map(Value::as_i64)))
            }
            _ => std::sync::Arc::new(StringArray::from_iter_values(values.map(cell))),
        };
        (name.clone(), array)
    };
    let batch = RecordBatch::try_from_iter(table[0].iter().enumerate().map(column)).unwrap();
    let mut writer =
        parquet::arrow::ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    writer.into_inner().unwrap()
}

fn input(table: &Table, container: Container) -> Input {
    let names: Vec<_> = table[0].iter().map(|field| field.0.clone()).collect();
    let objects = table.iter().map(|row| {
        let members: Vec<_> =
            row.iter().map(|(name, value)| format!("{}: {value}", json!(name))).collect();
        format!("{{{}}}", members.join(", "))
    });
    let lines = |separator: &str| {
        let quoted = |value| format!("\"{}\"", cell(value).replace('"', "\"\""));
        let rows = table
            .iter()
            .map(|row| Vec::from_iter(row.iter().map(|it| quoted(&it.1))).join(separator));
        Vec::from_iter([names.join(separator)].into_iter().chain(rows)).join("\n")
    };
    let fields = table.iter().map(|row| row.iter().map(|(name, it)| (name.clone(), datum(it))));
    match container {
        Container::Csv => file(lines(",")),
        Container::Tsv => file(lines("\t")),
        Container::JsonLines => file(Vec::from_iter(objects).join("\n")),
        Container::JsonArray => file(format!("[\n{}\n]", Vec::from_iter(objects).join(",\n"))),
        Container::Records => {
            Input::records("file", fields.map(|row| Datum::Fields(row.collect())).collect())
        }
        Container::Frame => {
            let rows = fields.map(|row| row.map(|field| field.1).collect()).collect();
            Input::rows("file", names, [rows].into_iter())
        }
        Container::Parquet => file(parquet(table)),
    }
}

/// A source in disguise, and the fields of its true reports.
struct Source {
    task: Task,
    names: &'static [&'static str],
    input: Box<dyn Fn() -> Input>,
    shown: String,
    truth: Vec<String>,
    is_disguised: bool,
}

/// Draws disguises, and keeps count of them.
struct Tailor {
    rng: Rng,
    disguises: usize,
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

    fn games(&mut self) -> Source {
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

    fn boards(&mut self) -> Source {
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
    fn trains(&mut self) -> Source {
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
    fn hands(&mut self) -> Source {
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

impl Source {
    fn read(&self, flags: &str) -> Reading {
        let (mut options, mut words) =
            (Options::new(self.task), flags.split_whitespace().peekable());
        while let Some(flag) = words.next() {
            let value =
                words.next_if(|word| !word.starts_with('-')).map(|it| it.trim_matches('\''));
            let (name, value) =
                flag.split_once('=').map_or((flag, value), |(name, it)| (name, Some(it)));
            match (&*name.trim_start_matches('-').replace('-', "_"), value) {
                ("map", Some(pair)) => {
                    pair.split_once('=').map(|(role, field)| options.map_role(role, field)).unwrap()
                }
                ("from", Some(format)) => options.set("format", flag, &Datum::Text(format.into())),
                ("no_gravity", None) => options.set("gravity", flag, &Datum::Flag(false)),
                (name, value) => options.set(
                    name,
                    flag,
                    &value.map_or(Datum::Flag(true), |it| Datum::Text(it.into())),
                ),
            }
            .unwrap();
        }
        read((self.input)(), options, fields(self.task, self.names))
    }

    /// Whether it was refused, in whole or in part; or what is wrong.
    fn check(&self) -> Result<bool, String> {
        let reading = self.read("");
        let is_refusal = |record: &String| record.contains('@') && !record.contains(' ');
        let is_true = |(found, truth): (&String, &String)| found == truth || is_refusal(found);
        let are_true = reading.records.len() == self.truth.len()
            && reading.records.iter().zip(&self.truth).all(is_true);
        if !are_true && !reading.records.iter().all(is_refusal) {
            return Err(format!("gave {:?}, not {:?}", reading.records, self.truth));
        }
        let hints = reading.problems.iter().flat_map(|problem| problem.hints());
        let flags: Vec<_> =
            hints.filter_map(|hint| hint.strip_prefix("with `")?.split('`').next()).collect();
        if !flags.is_empty() && !flags.iter().any(|flags| self.read(flags).records == self.truth) {
            return Err(format!("none of {flags:?} gives {:?}", self.truth));
        }
        if !self.is_disguised && !reading.problems.is_empty() {
            return Err(format!("is plain, but got {}", reading.problems[0]));
        }
        Ok(!reading.problems.is_empty())
    }
}

#[test]
fn a_disguised_source_gets_its_true_verdicts_or_a_refusal() {
    let sources = std::env::var("DISGUISES").map_or(400, |count| count.parse().unwrap());
    let (mut wrong, mut refused, mut disguised) = (Vec::new(), 0, 0);
    for seed in 0..sources {
        let kinds = [Tailor::games, Tailor::games, Tailor::boards, Tailor::trains, Tailor::hands];
        let source = kinds[seed % kinds.len()](&mut Tailor {
            rng: Rng::with_seed(seed as u64),
            disguises: 0,
        });
        disguised += usize::from(source.is_disguised);
        match source.check() {
            Ok(is_refused) => refused += usize::from(is_refused),
            Err(why) => wrong.push(format!("seed {seed}: {:.300} {why}", source.shown)),
        }
    }
    println!("{refused} of {sources} were refused, and {disguised} were disguised");
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(refused < disguised, "{refused} were refused");
}

#[test]
fn every_container_gives_the_same_verdicts_and_notes() {
    let cells = |text: &str| {
        Vec::from_iter(text.bytes().zip(1..).map(|(it, at)| (format!("c{at}"), json!(it - b'0'))))
    };
    let row = |fields: Value| Vec::from_iter(fields.as_object().unwrap().clone());
    let steps =
        ["d", "d", "e", "e", "f", "f", "g"].map(|column| row(json!({"game": "a", "move": column})));
    for (task, table, truth) in [
        (Task::DominoesJudge, vec![row(json!({"t1": "6-6", "t2": "6-4"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"m1": "d", "m2": "d"}))], "null"),
        (
            Task::ConnectAudit,
            vec![row(json!({"first": "Ann", "second": "Bo", "moves": "4455667"}))],
            "1",
        ),
        (
            Task::ConnectAudit,
            vec![row(
                json!({"first": "Bo", "player1": "Ann", "player2": "Bo", "moves": "4455667"}),
            )],
            "2",
        ),
        (Task::ConnectAudit, vec![row(json!({"x": 1500, "o": 1400, "moves": "4455667"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"moves": "4455667", "result": "1-0"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"moves": "4455667", "result": "red"}))], "1"),
        (Task::ConnectAudit, vec![row(json!({"line": "4455667", "score": 18}))], "1"),
        (Task::ConnectAudit, vec![cells(&format!("{:0>42}", "22200001111"))], "1"),
        (Task::ConnectAudit, steps.into(), "1"),
    ] {
        let names: &[_] = if task == Task::ConnectAudit { &["winner"] } else { &["last_valid"] };
        let [first, others @ ..] =
            CONTAINERS.map(|it| read(input(&table, it), Options::new(task), fields(task, names)));
        assert_eq!(first.records, [truth], "{table:?}");
        for (other, container) in others.iter().zip(&CONTAINERS[1..]) {
            assert_eq!(
                (&other.records, &other.notes),
                (&first.records, &first.notes),
                "{container:?} of {table:?}"
            );
        }
    }
}
