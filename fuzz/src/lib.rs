//! What must hold of every reader, whatever its input. An input's last byte chooses the options.

#[allow(dead_code)]
#[path = "../../crates/linecall/tests/rules/connect/oracle.rs"]
mod oracle;

use linecall::connect::{RunLength, Shape};
use linecall::dominoes::{Set, Setting};
use linecall_records::*;
use serde_json::{Value, json};

const BUDGET: u64 = 2000;

pub fn expected_code(cells: &[u8], columns: usize, x: usize, gravity: bool) -> u8 {
    if gravity && oracle::floats(cells, columns) { 0 } else { oracle::code(cells, columns, x) }
}

pub fn connect(format: Option<Format>, data: &[u8]) {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let bit = |index: u8| choice >> index & 1 == 1;
    let task =
        [Task::ConnectAudit, Task::ConnectReconstruct, Task::ConnectJudge, Task::ConnectJudge]
            [usize::from(choice % 4)];
    let mut options = Options::new(task);
    let boards = &mut options.boards;
    (options.format, options.budget, boards.gravity) = (format, Some(BUDGET), choice % 4 != 3);
    if bit(4) {
        (boards.shape, boards.x) =
            (Shape::new(2, if bit(2) { 12 } else { 3 }).unwrap(), RunLength::new(2).unwrap());
    }
    boards.order = Order { bottom_first: bit(5), column_major: bit(6) };
    boards.symbols = bit(7).then(|| "0,2,1".parse().unwrap());
    boards.layout = (format == Some(Format::Npy) && bit(3)).then_some(if bit(2) {
        Layout::Planes
    } else {
        Layout::PettingZoo
    });
    map_roles(&mut options, bytes);
    for (fields, picture) in findings(&options, bytes) {
        let Picture::Board(picture) = picture else { panic!("a train") };
        if picture.remark().is_none() {
            check_board(&fields, &picture);
        }
    }
}

/// A first line such as `# moves=a winner=` is a comment to the readers, and here also the
/// map, the padding and the layout.
fn map_roles(options: &mut Options, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let words = text
        .lines()
        .take(1)
        .filter_map(|line| line.strip_prefix("# "))
        .flat_map(|line| line.split(' '));
    for (role, field) in words.filter_map(|word| word.split_once('=')) {
        match role {
            "pad" | "layout" => drop(options.set(role, role, &Datum::Text(field.into()))),
            _ => drop(options.map_role(role, field)),
        }
    }
}

/// A board that is printed and read again is the same, and a reconstruction replays to it.
fn check_board(fields: &Value, picture: &BoardPicture) {
    let reread = |task, record: Value| {
        findings(&Options::new(task), record.to_string().as_bytes()).pop().expect("it reads again")
    };
    let (again, redrawn) =
        reread(Task::ConnectJudge, json!({"board": picture.rows, "gravity": false, "x": 3}));
    assert!(matches!(redrawn, Picture::Board(redrawn) if redrawn.rows == picture.rows));
    assert_eq!(again["code"], expected_code(&picture.rows.concat(), picture.width(), 3, false));
    if fields["reachable"] == "yes" {
        let game = json!({"board": picture.rows, "moves": fields["moves"], "first": fields["first"], "x": 99});
        assert_eq!(reread(Task::ConnectAudit, game).0["faults"], json!([]));
    }
}

pub fn dominoes(format: Option<Format>, data: &[u8]) {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let bit = |index: u8| choice >> index & 1 == 1;
    let task = [
        Task::DominoesReconstruct,
        Task::DominoesLongest,
        Task::DominoesAudit,
        Task::DominoesJudge,
        Task::DominoesSolve,
        Task::DominoesDeduce,
        Task::DominoesAudit,
        Task::DominoesReview,
    ][usize::from(choice % 8)];
    let mut options = Options::new(task);
    let tiles = &mut options.tiles;
    (options.format, options.budget) = (format, Some(BUDGET));
    (tiles.wanted.ring, tiles.wanted.start) = (bit(4), bit(5).then_some(3));
    tiles.settings.extend(bit(6).then(|| Setting::Set(Set::new(18).unwrap())));
    tiles.wanted.allow_repeats = bit(7);
    map_roles(&mut options, bytes);
    for (_, picture) in findings(&options, bytes) {
        assert!(!matches!(picture, Picture::Board(_)));
        let Picture::Train(picture) = picture else { continue };
        assert!(picture.train.windows(2).all(|pair| pair[0][1] == pair[1][0]));
        if !picture.train.is_empty() {
            // Printed and read again, its tiles form a train as long.
            let mut options = Options::new(Task::DominoesReconstruct);
            options.tiles.wanted.allow_repeats = true;
            options.tiles.settings.push(Setting::Set(Set::new(18).unwrap()));
            let printed: String = picture.train.iter().map(|[a, b]| format!("[{a}|{b}]")).collect();
            let (again, _) = findings(&options, printed.as_bytes()).pop().expect("it reads again");
            assert_eq!(again["train"].as_array().map(Vec::len), Some(picture.train.len()));
        }
    }
}

/// The fields and picture of each readable record. On the way it checks that every output is
/// safe to print, that no input passes unjudged, and that the totals do not depend on the detail.
fn findings(options: &Options, bytes: &[u8]) -> Vec<(Value, Picture)> {
    let is_safe = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n');
    let task = options.task;
    let each = Detail::each(move |ruling| {
        let (picture, account) = (ruling.picture(), ruling.account());
        assert!(is_safe(&text(&picture, &account, false)) && is_safe(&svg(&picture, &account)));
        PageGame::of_ruling(ruling);
        Some((JsonLine::of_ruling(task, ruling), CsvRow::of_ruling(task, ruling), picture))
    });
    let mut found = Vec::new();
    let [with_evidence, without] = [each, Detail::Totals].map(|detail| {
        let mut referee = Referee::new(vec![Input::bytes("input", bytes)], options.clone(), detail);
        for call in std::iter::from_fn(|| referee.next_calls()).flatten() {
            match call {
                Call::Verdict(place, (line, row, picture)) => {
                    assert!(is_safe(&line.at(&place)) && is_safe(&row.at(&place)));
                    found.push((serde_json::from_str(&line.at(&place)).unwrap(), picture));
                }
                Call::Unreadable(_, problem) => {
                    assert!(is_safe(&problem.to_string()), "{problem:?}")
                }
                Call::Note(_, note) => assert!(is_safe(note.text())),
                Call::Codes(_) => unreachable!("no codes were asked for"),
            }
        }
        let summary = referee.summary();
        assert!(summary.records() > 0 || summary.status() == Status::Undecided);
        format!("{summary:?}")
    });
    assert_eq!(with_evidence, without);
    found
}
