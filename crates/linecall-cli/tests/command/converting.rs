//! Converting and then auditing gives the verdicts of auditing the source.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::running::*;

/// Three in a row on 3×3, so that random moves end in every way.
const SMALL: &str = "--rows 3 --columns 3 -x 3";

fn verdicts(done: &Done) -> Vec<Value> {
    let lines = done.lines().into_iter().filter(|line| line.get("error").is_none());
    let verdict = |mut line: Value| {
        let is_kept =
            |name: &str| !["source", "record", "source_line", "explanation"].contains(&name);
        line.as_object_mut().unwrap().retain(|name, _| is_kept(name));
        line
    };
    lines.map(verdict).collect()
}

#[track_caller]
fn check(game: &str, flags: &str, source: &[u8], least: usize) {
    let folder = folder(&[("source", source)]);
    let expected = verdicts(&run_in(&folder, &format!("{game} audit source {flags} --to jsonl")));
    assert!(expected.len() >= least, "{}", String::from_utf8_lossy(source));
    for form in ["jsonl", "csv", "parquet"] {
        run_in(&folder, &format!("{game} convert source {flags} --output own.{form}"));
        let again = run_in(&folder, &format!("{game} audit own.{form} --to jsonl"));
        assert_eq!(
            (verdicts(&again), again.lines().len()),
            (expected.clone(), expected.len()),
            "{form}: {}",
            again.err
        );
    }
    run_in(&folder, &format!("{game} convert source {flags} --only clean --output clean.jsonl"));
    let clean: Vec<_> = expected
        .into_iter()
        .filter(|line| line["faults"] == json!([]) && line["ending"] != "ambiguous")
        .collect();
    assert_eq!(verdicts(&run_in(&folder, &format!("{game} audit clean.jsonl --to jsonl"))), clean);
}

#[test]
fn a_clubs_sheets_and_pads() {
    let evening = std::fs::read_to_string(in_repository("examples/evening.txt")).unwrap();
    check("dominoes", "", evening.as_bytes(), 2);
    let hand = "Ann & Cy vs Bo & Di\nAnn 5-3, Bo 5-1 left, Cy 3-2 right, Di 2-4\nAnn 4-1 dominó\nLeft: Bo 9, Cy 0-0\n";
    check("dominoes", "--rules puerto-rican --hand-size 2 --target 500", hand.as_bytes(), 1);
    check("dominoes", "--rules dominican --hand-size 2", hand.as_bytes(), 1);
    check("dominoes", "--target 100", b"Us,Them\n13,\nTotal,13,0\n,25 all pass\n,3 + 4 = 8\n", 1);
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn joined(items: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn episode(rng: &mut Rng, moves: &[usize]) -> Value {
    let (first, start) = (rng.usize(..2), rng.bool().then_some([0, 0, 0, 0, 0, 0, 2, 1, 0]));
    let agent = |action, status| json!({"action": action, "status": status, "reward": 0, "observation": {}});
    let step = |mover: usize, action| {
        json!(
            [0, 1].map(|seat| agent(action, if seat == mover % 2 { "ACTIVE" } else { "INACTIVE" }))
        )
    };
    let mut steps = vec![step(first, 0)];
    steps[0][0]["observation"]["board"] = json!(start);
    steps.extend(
        moves
            .iter()
            .zip(first + 1..)
            .map(|(&column, next)| step(next + usize::from(rng.u8(..20) == 0), column)),
    );
    if rng.u8(..3) == 0 {
        let board = pick(rng, &[[0, 0, 0, 0, 0, 0, 1, 0, 0], [1, 0, 0, 0, 0, 0, 0, 2, 0]]);
        steps[rng.usize(1..=moves.len())][0]["observation"]["board"] = json!(board);
    }
    let rewards =
        [json!([1, -1]), json!([-1, 1]), json!([0, 0]), json!([1, 1]), json!([null, null])];
    for (seat, reward) in pick(rng, &rewards).as_array().unwrap().iter().enumerate() {
        let last = &mut steps[moves.len()][seat];
        (last["reward"], last["status"]) = (
            json!(reward),
            json!(pick(rng, &["DONE", "DONE", "DONE", "TIMEOUT", "INVALID", "ACTIVE"])),
        );
    }
    json!({"id": rng.u16(..), "configuration": {"rows": 3, "columns": 3, "inarow": 3}, "steps": steps})
}

#[test]
fn connect_records_of_every_format() {
    let rng = &mut Rng::with_seed(13);
    let mut game = || (0..rng.usize(2..11)).map(|_| rng.usize(..40) / 13).collect::<Vec<_>>();
    let games: Vec<_> = (0..150).map(|_| game()).collect();
    let from_1 = |moves: &[usize], between| joined(moves.iter().map(|column| column + 1), between);
    let result = |rng: &mut Rng| pick(rng, &["1-0", "0-1", "1/2-1/2", "*"]);
    let board = |rng: &mut Rng| pick(rng, &["+++/+++/12+", "1++/12+/12+", "121/212/211"]);
    type Write<'a> = &'a dyn Fn(&mut Rng, usize, &[usize]) -> String;
    let formats: [(&str, Write<'_>); 9] = [
        ("", &|_, _, moves| from_1(moves, "")),
        ("", &|rng, _, _| board(rng).replace('/', "\n") + "\n"),
        ("id,moves,player1,player2,winner,forfeit\n", &|rng, id, moves| {
            let rest = pick(
                rng,
                &["a,b,b,", "a,a,a,", "a,b,,timeout", "a,b,0,true", "\"c, d\",é,1,error", ",,,"],
            );
            format!("#{id},{},{rest}", from_1(moves, " "))
        }),
        ("game,move,player\n", &|rng, id, moves| {
            let row = |(ply, column): (usize, &usize)| {
                format!("{id},{},{}", column + 1, 1 + (ply + usize::from(rng.u8(..20) == 0)) % 2)
            };
            joined(moves.iter().enumerate().map(row), "\n")
        }),
        ("", &|rng, id, moves| {
            let (moves, board) = (rng.bool().then_some(moves), rng.bool().then(|| board(rng)));
            json!({"id": id, "moves": moves, "board": board, "first": rng.u8(1..3), "x": rng.u8(2..4), "winner": result(rng)}).to_string()
        }),
        ("", &|rng, _, moves| {
            let squares = joined(
                moves
                    .iter()
                    .map(|&column| format!("{}{}", ["a", "b", "c", "d"][column], rng.u8(1..3))),
                " ",
            );
            format!("[Result \"{}\"]\n{}\n", result(rng), squares)
        }),
        ("", &|rng, _, moves| {
            let end = pick(
                rng,
                &[
                    "False\nReturns() = [0, 0]",
                    "True\nReturns() = [1, -1]",
                    "True\nReturns() = [2, 2]",
                ],
            );
            format!("game: connect_four\nHistory() = {moves:?}\nIsTerminal() = {end}")
        }),
        ("", &|rng, _, moves| episode(rng, moves).to_string()),
        ("", &|rng, _, moves| episode(rng, moves)["steps"].to_string()),
    ];
    for (header, write) in formats {
        let records = games.iter().enumerate().map(|(id, moves)| write(rng, id, moves));
        check("connect", SMALL, (header.to_owned() + &joined(records, "\n")).as_bytes(), 100);
    }
    let padded: Vec<_> = games
        .iter()
        .flat_map(|moves| (0..11).map(|ply| moves.get(ply).map_or(9, |&column| column as u8)))
        .collect();
    check("connect", &format!("{SMALL} --pad 9"), &npy("(150, 11)", &padded), 150);
}

#[test]
fn hands_under_every_rule() {
    let rng = &mut Rng::with_seed(13);
    let mut hand = |id: usize| {
        let mut tiles: Vec<_> =
            (0..3).flat_map(|high| (0..=high).map(move |low| [low, high])).collect();
        rng.shuffle(&mut tiles);
        let (rules, seats) =
            pick(rng, &[("block", 2), ("draw", 2), ("draw", 3), ("partnership", 4)]);
        let size = if seats == 2 { 2 } else { 1 };
        let hands: Vec<_> = tiles.chunks(size).take(seats).collect();
        let moves: Vec<_> = (0..rng.usize(..5))
            .map(|ply| {
                let (seat, tile) = (ply % seats, hands[ply % seats][ply / seats % size]);
                let on = rng.bool().then_some(tile[0]);
                let play = json!({"player": seat, "tile": tile, "on": on});
                pick(
                    rng,
                    &[
                        play.clone(),
                        play.clone(),
                        play,
                        json!({"player": seat, "pass": true}),
                        json!({"player": seat, "draw": tiles[5]}),
                    ],
                )
            })
            .collect();
        let result = pick(
            rng,
            &[
                json!(null),
                json!({"winner": null}),
                json!({"points": 2}),
                json!({"winner": 0, "points": 3}),
            ],
        );
        let rules = json!({"preset": rules, "set": 2, "hand_size": size, "reserve": rng.u8(..2),
            "points": pick(rng, &["all", "difference"]), "block_winner": pick(rng, &["team", "individual"]), "opener": pick(rng, &["any", "any", "highest-double"])});
        json!({"id": id, "rules": rules, "hands": hands, "moves": moves, "result": result})
    };
    check("dominoes", "", joined((0..300).map(&mut hand), "\n").as_bytes(), 300);
}

#[test]
fn ids_and_names_come_back_as_they_went_in() {
    let ids = [
        "-5", "+5", "=1+1", "@a", "'-5", "''=", "'a'", "\"a\"", " a ", "007", "1.0", "#1", "-",
        "a,b",
    ];
    let game = |id| json!({"id": id, "moves": [0, 1, 0, 1, 0], "x": 3, "players": ["2", "1"], "winner": "1-0"});
    check("connect", "", joined(ids.map(game), "\n").as_bytes(), ids.len());
    let hand = |id| json!({"id": id, "moves": [{"player": 0, "tile": "6-6"}]});
    check("dominoes", "", joined(ids.map(hand), "\n").as_bytes(), ids.len());
}

#[test]
fn it_names_the_fields_that_it_drops() {
    for (game, source, dropped) in [
        ("connect", "id,moves,elo,date\na,44,1,today\n", "`elo` and `date`"),
        ("connect", "{\"moves\": [1]}\n{\"moves\": [1], \"tag\": 1}", "`tag`"),
        ("connect", "{\"moves\": [1], \"score\": 0.5}", "`score`"),
        ("dominoes", r#"{"moves": [{"player": 0, "tile": 66, "seconds": 2}]}"#, "`seconds`"),
    ] {
        let said = run(&format!("{game} convert"), source).err;
        assert!(said.contains(&format!("does not carry over {dropped}\n")), "{said}");
    }
    assert!(!run("connect convert", "id,moves\na,44\n").err.contains("carry"));
}

#[test]
fn tiles_alone_are_kept_and_judged() {
    let done = run("dominoes convert --only clean", "66 64\n66 12\n?\n");
    assert_eq!((done.code, done.lines()), (2, vec![json!({"set": 9, "tiles": [[6, 6], [4, 6]]})]));
}

#[test]
fn score_sheets_of_hands_and_of_matches() {
    let rng = &mut Rng::with_seed(15);
    for target in ["", "target: 10\nnext lead: rotate\n"] {
        let mut sheet = |_| {
            let rules = pick(rng, &["block", "draw", "all-fives", "muggins", "five-up"]);
            let mut text = format!("rules: {rules}\nset: 3\nhand size: 2\n{target}");
            for _ in 0..if target.is_empty() { 1 } else { rng.usize(1..4) } {
                let mut tiles = ["0-1", "1-1", "1-2", "2-3", "3-3", "1-3"];
                rng.shuffle(&mut tiles);
                if rng.bool() {
                    text += &format!("A: {}\nB: {}\n", tiles[..2].join(" "), tiles[2..4].join(" "));
                }
                for (ply, name) in
                    ["A", "B", "A", "B"].into_iter().enumerate().take(rng.usize(2..5))
                {
                    let tile = tiles[ply % 2 * 2 + ply / 2];
                    let score = if ["block", "draw"].contains(&rules) { "" } else { " +5" };
                    let more = pick(rng, &["", "", "", "", " on 1", " on 1-1", score]);
                    let entry =
                        if rng.u8(..8) == 0 { "pass".into() } else { format!("{tile}{more}") };
                    text += &format!("{name}: {entry}\n");
                }
                text += pick(rng, &["\n", "A wins\n\n", "B wins 5\n\n"]);
            }
            text
        };
        check("dominoes", "", joined((0..150).map(&mut sheet), "").as_bytes(), 150);
    }
}
