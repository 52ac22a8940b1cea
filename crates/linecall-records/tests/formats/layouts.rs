//! Known games in random ordinary layouts: each gets its true verdict or an error, and none vanishes.

use fastrand::Rng;
use linecall::connect::{Game, GameResult, Rules};
use linecall_records::{Options, Task};
use serde_json::json;

use crate::reading::*;

const NAMES: [&str; 12] = [
    "ann",
    "Bo Peep",
    "#1 seed",
    "# 2",
    "//bot",
    "~~~ace~~~",
    "a,b;c",
    "say \"hi\"",
    "two\nlines",
    "é",
    "7",
    "4453",
];
const TITLES: [&str; 4] =
    ["Winter cup", "Games of 2024", "# exported by the club", "Friday, at the club"];

struct Known {
    columns: Vec<usize>,
    winner: u8,
    is_over: bool,
    /// The winner that its record claims, which is false now and then.
    claim: u8,
}

impl Known {
    fn new(rng: &mut Rng) -> Known {
        let (mut game, length) = (Game::new(Rules::default()), rng.usize(5..50));
        while game.result().is_none() && game.moves().len() < length {
            let legal: Vec<_> = game.legal_columns().collect();
            game.play(rng.choice(legal).unwrap()).unwrap();
        }
        let winner =
            if let Some(GameResult::Win(player)) = game.result() { player.number() } else { 0 };
        let claim = if rng.u8(..4) == 0 { rng.u8(1..=2) } else { winner };
        Known { columns: game.moves().into(), winner, is_over: game.result().is_some(), claim }
    }

    fn has_claim(&self) -> bool {
        self.is_over || self.claim != 0
    }

    fn verdict(&self, is_claim_read: bool) -> String {
        let ending = match (self.winner, self.is_over) {
            (0, true) => "draw null".into(),
            (0, false) => "unfinished null".into(),
            (winner, _) => format!("line {winner}"),
        };
        let fault =
            if is_claim_read && self.claim != self.winner { " wrong_result@null" } else { "" };
        format!("{ending} {}{fault}", self.columns.len())
    }

    fn text(&self, notation: u8) -> String {
        let numbers = || self.columns.iter().map(|column| (column + 1).to_string());
        match notation {
            0 => numbers().collect(),
            1 => numbers().collect::<Vec<_>>().join(" "),
            2 => self.columns.iter().map(|&column| char::from(b'a' + column as u8)).collect(),
            3 => format!("{:?}", self.columns),
            _ => {
                let numbers: Vec<_> = numbers().collect();
                numbers
                    .chunks(2)
                    .zip(1..)
                    .map(|(pair, turn)| format!("{turn}. {} ", pair.join(" ")))
                    .collect()
            }
        }
    }
}

/// A file of the games, and the names that it gives their moves and winners.
fn write(games: &[Known], rng: &mut Rng) -> (String, &'static str, &'static str) {
    let moves = rng.choice(["moves", "moves", "Moves", "history", "Move list", "game"]).unwrap();
    let winner = rng.choice(["winner", "Winner", "result"]).unwrap();
    let mut names = vec![moves, winner];
    names.extend(
        ["name", "game_id", "rating", "seconds", "plies", "id"].into_iter().filter(|_| rng.bool()),
    );
    rng.shuffle(&mut names);
    let (is_json, has_header, notation) = (rng.u8(..4) == 0, rng.u8(..8) > 0, rng.u8(..5));
    if !is_json && rng.bool() {
        names.insert(0, "");
    }
    let (separator, quotes_all) = (rng.choice([",", ";", "\t", ", "]).unwrap(), rng.u8(..4) == 0);
    let quoted = |field: &str| match quotes_all || field.contains([',', ';', '"', '\n']) {
        true => format!("\"{}\"", field.replace('"', "\"\"")),
        false => field.into(),
    };
    let mut lines: Vec<String> =
        Vec::from_iter(rng.bool().then(|| rng.choice(TITLES).unwrap().into()));
    lines.extend(
        (has_header && !is_json)
            .then(|| names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(separator)),
    );
    for (index, game) in games.iter().enumerate() {
        let mut field = |name: &str| match name {
            "" | "id" | "game_id" => (index + usize::from(!name.is_empty())).to_string(),
            "name" => rng.choice(NAMES).unwrap().into(),
            "rating" => rng.u32(900..2400).to_string(),
            "seconds" => format!("{}.5", rng.u8(..)),
            "plies" => game.columns.len().to_string(),
            _ if name == moves => game.text(notation),
            _ => {
                if game.has_claim() {
                    game.claim.to_string()
                } else {
                    String::new()
                }
            }
        };
        lines.push(match is_json {
            true => json!(serde_json::Map::from_iter(
                names.iter().map(|&name| (name.into(), json!(field(name))))
            ))
            .to_string(),
            false => {
                names.iter().map(|name| quoted(&field(name))).collect::<Vec<_>>().join(separator)
            }
        });
        lines.extend((rng.u8(..10) == 0).then(String::new));
    }
    let ends =
        rng.choice([&["\n"][..], &["\r\n"], &["\r"], &["\n", "\r\n", "\r", "\r\r\n"]]).unwrap();
    let text = lines.iter().map(|line| line.clone() + rng.choice(ends).unwrap()).collect();
    if has_header || is_json { (text, moves, winner) } else { (text, "", "") }
}

#[test]
fn every_game_gets_its_true_verdict_or_an_error() {
    let (mut read, mut refused) = (0, 0);
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let games: Vec<_> = (0..rng.usize(1..8)).map(|_| Known::new(&mut rng)).collect();
        let (text, moves, winner) = write(&games, &mut rng);
        let expected = |is_claim_read| games.iter().map(move |game| game.verdict(is_claim_read));
        let reading = audits_with(Options::new(Task::ConnectAudit), &text);
        let context = format!("seed {seed}: {text:?} gave {:?}", reading.records);
        if reading.problems.len() == reading.records.len() {
            refused += 1;
            assert!(!reading.problems.is_empty(), "{context}");
        } else {
            read += 1;
            assert_eq!(reading.records.len(), games.len(), "{context}");
            let is_claim_read = reading.summary.results_checked() > Some(0);
            for (found, expected) in reading.records.iter().zip(expected(is_claim_read)) {
                assert!(*found == expected || !found.contains(' '), "{context}, not {expected}");
            }
            let has_claims = games.iter().any(Known::has_claim) && reading.problems.is_empty();
            let is_named = winner == "result" || winner.eq_ignore_ascii_case("winner");
            assert!(is_claim_read || !has_claims || !is_named, "{context}");
        }
        if !moves.is_empty() {
            let mut options = Options::new(Task::ConnectAudit);
            options.map_role("moves", moves).unwrap();
            options.map_role("winner", winner).unwrap();
            assert_eq!(
                audits_with(options, &text).records,
                Vec::from_iter(expected(true)),
                "seed {seed}: {text:?}"
            );
        }
    }
    assert!(read > 500 && refused > 500, "{read} were read, and {refused} refused");
}
