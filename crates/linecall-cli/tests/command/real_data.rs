//! Other people's files, with the answers that come with them. They lie outside the repository, in
//! `../shared/data`, so these tests run only with `--ignored`.

use std::collections::{BTreeMap, HashSet};

use linecall::connect::{Game, Rules, RunLength, Shape};
use serde_json::{Value, json};

use crate::running::*;

const DATA: &str = "../shared/data";

fn text_of(path: &str) -> String {
    std::fs::read_to_string(in_repository(DATA).join(path)).unwrap()
}

fn on_data(arguments: &str) -> Done {
    run_in(in_repository(DATA), &format!("{arguments} --to jsonl"))
}

/// Checks how often a field has each value, written as `3 no, 5 yes`.
fn check(cases: &[(&str, &str, &str)]) {
    for (arguments, field, expected) in cases {
        let mut counts = BTreeMap::<_, usize>::new();
        for value in on_data(arguments).column(field) {
            *counts.entry(value).or_default() += 1;
        }
        let counts: Vec<_> =
            counts.iter().map(|(value, count)| format!("{count} {value}")).collect();
        assert_eq!(counts.join(", "), *expected, "{arguments}: {field}");
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn tables_of_boards() {
    let numeric = "boards/uci-numeric.csv --column-major --bottom-first";
    check(&[
        ("connect judge boards/uci-connect-4.data.gz", "outcome", "67557 neither"),
        ("connect audit boards/uci-connect-4.data.gz", "faults", "67557 []"),
        ("connect reconstruct boards/uci-connect-4.data.gz", "reachable", "67557 yes"),
        (&format!("connect judge {numeric}"), "outcome", "500 neither"),
        (&format!("connect reconstruct {numeric} --first 2"), "reachable", "500 yes"),
        ("connect audit boards/final-boards.csv", "faults", "20 []"),
        ("connect reconstruct boards/final-boards.csv", "reachable", "9 no, 11 yes"),
        ("connect reconstruct boards/final-boards.csv --first either", "reachable", "20 yes"),
        ("connect judge boards/refmoves.jsonl", "outcome", "1000 neither"),
        ("connect reconstruct boards/refmoves.jsonl", "reachable", "1000 yes"),
    ]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn pasted_boards() {
    let outcomes = on_data("connect judge boards/pasted").column("outcome");
    assert_eq!(outcomes, ["first", "first", "both", "neither", "neither"]);
    let emoji = &on_data("connect judge boards/pasted/emoji.txt").lines()[0];
    assert_eq!(emoji["symbols"][1], "🟥");
    let cells = emoji["lines"][0]["cells"].as_array().unwrap();
    assert!(cells.len() == 5 && cells.iter().all(|cell| cell[1] == cells[0][1]));
    let reachable = on_data("connect reconstruct boards/pasted").column("reachable");
    assert_eq!(reachable[2..], ["no", "no", "yes"]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn games() {
    let wide = "connect audit games/zero-based-9x5.txt --columns 9 --rows 5 --base 0";
    let tournament = "connect audit games/tournament.jsonl";
    check(&[
        ("connect audit games/pons-end-easy.txt", "ending", "1000 unfinished"),
        ("connect audit games/pons-end-easy.txt", "faults", "1000 []"),
        (wide, "ending", "1000 unfinished"),
        (wide, "faults", "1000 []"),
        (tournament, "ending", "214 forfeit, 575 line"),
        (tournament, "winner", "467 1, 322 2"),
        (tournament, "faults", "789 []"),
        ("connect reconstruct games/tournament.jsonl", "reachable", "789 yes"),
        ("connect audit games/kaggle", "faults", "9 []"),
        ("connect audit games/kaggle", "ending", "1 draw, 6 line, 2 unfinished"),
    ]);
    // arena, downloaded, draw, local-win, not-started, old-scale-1 to 3, unfinished.
    let winners = on_data("connect audit games/kaggle").column("winner");
    assert_eq!(winners, ["2", "1", "null", "1", "null", "2", "1", "1", "null"]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn dominoes() {
    assert_eq!(on_data("dominoes judge dominoes/bot-games.txt").column("last_valid"), ["24", "13"]);
    let block = "dominoes audit dominoes/open-spiel-block.txt";
    check(&[
        ("dominoes audit dominoes/open-spiel-hands.jsonl", "faults", "4 []"),
        ("dominoes judge dominoes/open-spiel-block.txt", "last_valid", "1 9"),
        (block, "ending", "1 blocked"),
        (block, "winner", "1 0"),
        (block, "points", "1 13"),
        (block, "faults", "1 []"),
    ]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn exercism_s_rings() {
    let exercise: Value = serde_json::from_str(&text_of("dominoes/exercism-rings.json")).unwrap();
    let cases = exercise["cases"].as_array().unwrap();
    assert!(cases.len() > 10);
    for case in cases {
        let tiles = &case["input"]["dominoes"];
        let record = json!({"tiles": tiles}).to_string();
        let done = run("dominoes reconstruct --ring --allow-repeats --to jsonl", record);
        let expected =
            if *tiles == json!([]) { "no_tiles".into() } else { case["expected"].to_string() };
        assert_eq!(done.column("possible"), [expected], "{tiles}");
    }
}

fn numbers_of(path: &str) -> Vec<Vec<usize>> {
    let row = |line: &str| line.split('\t').map(|number| number.parse().unwrap()).collect();
    text_of(path).lines().skip(1).map(row).collect()
}

/// One game for each distinct position, ply by ply.
fn plies(rules: Rules) -> impl Iterator<Item = Vec<Game>> {
    std::iter::successors(Some(vec![Game::new(rules)]), |games| {
        let (mut seen, mut next) = (HashSet::new(), Vec::new());
        for game in games {
            for column in game.legal_columns() {
                let mut game = game.clone();
                game.play(column).unwrap();
                next.extend(seen.insert(game.board().cells().to_vec()).then_some(game));
            }
        }
        (!next.is_empty()).then_some(next)
    })
}

#[test]
#[ignore = "reads ../shared/data"]
fn playing_forward_gives_the_published_counts() {
    for (row, games) in
        numbers_of("counts/7x6_per_ply.tsv")[..=8].iter().zip(plies(Rules::default()))
    {
        let ended = games.iter().filter(|game| game.result().is_some()).count();
        assert_eq!([games.len(), ended], row[4..], "ply {}", row[0]);
    }
}

/// Every board that obeys gravity, as an `.npy` file.
fn all_boards(shape: Shape) -> Vec<u8> {
    // A column is a number: its bits, under a leading 1, are its pieces from the bottom.
    let kinds = (2usize << shape.rows()) - 1;
    let boards = kinds.pow(shape.columns() as u32);
    let cell = |board: usize, index: usize| {
        let column = board / kinds.pow((index % shape.columns()) as u32) % kinds + 1;
        let above = column >> (shape.rows() - 1 - index / shape.columns());
        if above > 1 { 1 + (above & 1) as u8 } else { 0 }
    };
    let cells =
        (0..boards).flat_map(|board| (0..shape.cells()).map(move |index| cell(board, index)));
    npy(&format!("({boards}, {}, {})", shape.rows(), shape.columns()), &cells.collect::<Vec<_>>())
}

#[test]
#[ignore = "reads ../shared/data"]
fn reconstruction_gives_the_published_counts() {
    let sizes = numbers_of("counts/positions_by_size.tsv");
    let small: Vec<_> = sizes.iter().filter(|row| row[2] < 250_000).collect();
    assert!(small.len() > 40);
    for row in small {
        let shape = Shape::new(row[1], row[0]).unwrap();
        let played: usize =
            plies(Rules::new(shape, RunLength::FOUR)).map(|games| games.len()).sum();
        let summary = run("connect reconstruct --layout cells --to summary", all_boards(shape)).out;
        let yes = summary.lines().find_map(|line| line.strip_prefix("yes")?.trim().parse().ok());
        assert_eq!((played, yes), (row[2], Some(row[2])), "{row:?}");
    }
}

/// The first lines of each file of solved positions, whose scores are claims that `solve` checks.
#[test]
#[ignore = "reads ../shared/data"]
fn solved_positions() {
    let (nine, ten) = ("--columns 9 --rows 5 --base 0", "--columns 10 --rows 6 --base 0");
    for (file, flags, count) in [
        ("games/pons-end-easy", "", 1000),
        ("solved/pons-L2_R1", "", 1000),
        ("solved/pons-L2_R2", "", 300),
        ("solved/pons-L1_R1", "--no-book", 200),
        ("solved/pons-L1_R2", "--no-book", 20),
        ("solved/openings", "--budget 0", text_of("solved/openings.txt").lines().count()),
        ("solved/9x5-endgame_L1", nine, 1000),
        ("solved/9x5-midgame_L2", nine, 30),
        ("solved/10x6-endgame_L1", ten, 300),
        ("solved/10x6-midgame_L1", ten, 200),
        ("solved/10x6-opening_L1", ten, 100),
    ] {
        let text = text_of(&format!("{file}.txt"));
        let lines: Vec<_> = text.lines().take(count).collect();
        let scores: Vec<_> =
            lines.iter().map(|line| line.split_whitespace().last().unwrap()).collect();
        let done = run(&format!("connect solve {flags} --to code"), lines.join("\n"));
        assert_eq!((done.code, done.out.lines().collect()), (0, scores), "{file}");
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_book_has_the_labels_of_the_uci_set() {
    let archive =
        std::fs::File::open(in_repository(DATA).join("boards/uci-connect-4.data.gz")).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(archive)).unwrap();
    let labels: Vec<_> = text.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    let scores = run("connect solve --budget 0 --to code", &text).out;
    let label = |score: &str| {
        ["loss", "draw", "win"][(score.parse::<i32>().unwrap().signum() + 1) as usize]
    };
    assert!(labels.len() == 67_557 && scores.lines().map(label).eq(labels));
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_columns_of_reference_positions() {
    let text = text_of("boards/refmoves.jsonl");
    let records = text.lines().map(|line| line.parse::<Value>().unwrap());
    let records: Vec<_> = records.take(200).collect();
    let done = run(
        "connect solve --all --to jsonl",
        records.iter().map(|record| format!("{record}\n")).collect::<String>(),
    );
    let expected: Vec<_> = records
        .iter()
        .map(|record| record["move score"].to_string().replace("-99", "null"))
        .collect();
    assert_eq!((done.code, done.column("scores"), records.len()), (0, expected, 200));
}

#[test]
#[ignore = "reads ../shared/data"]
fn dominican_matches_audit_clean() {
    let matches = "dominoes audit dominoes/dominican.jsonl";
    check(&[(matches, "faults", "2 []"), (matches, "totals", "1 [121,0], 1 [149,21]")]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn solved_deals_have_their_values() {
    let solved = |line| serde_json::from_str::<Value>(line).unwrap()["solved"].to_string();
    let expected: Vec<_> = text_of("dominoes/solved-deals.jsonl").lines().map(solved).collect();
    assert_eq!(
        (expected.len(), on_data("dominoes solve dominoes/solved-deals.jsonl").column("value")),
        (50, expected)
    );
}
