use linecall::connect::Player::{First, Second};
use linecall::connect::*;

use super::{board, rules};

/// A 2×3 game with X = 2, from columns counted from 0.
fn record(moves: &[i64], claim: Option<Claim>) -> GameRecord {
    let mut record = GameRecord::new(rules(2, 3, 2));
    (record.moves, record.claim) = (Some(moves.to_vec()), claim);
    record
}

fn ruling(record: &GameRecord) -> String {
    let audit = audit(record);
    let mut text = format!("{} {}", audit.ending.name(), audit.winner.map_or(0, Player::number));
    for fault in audit.faults {
        text += &format!(" {}", fault.code());
        text.extend(fault.move_index().map(|index| format!("@{index}")));
    }
    text
}

#[test]
fn results_are_compared_with_the_legal_moves() {
    for (moves, claim, expected) in [
        (&[0, 2, 1][..], None, "line 1"),
        (&[0, 2, 1], Some(Claim::Win(First)), "line 1"),
        (&[0, 2, 1], Some(Claim::Win(Second)), "line 1 wrong_result"),
        (&[0, 2, 1], Some(Claim::Draw), "line 1 wrong_result"),
        (&[0, 2, 1], Some(Claim::NoWinner), "line 1 wrong_result"),
        (&[0, 2, 1, 2], Some(Claim::Win(Second)), "line 1 move_after_end@3 wrong_result"),
        (&[0], Some(Claim::Win(First)), "unfinished 0 wrong_result"),
        (&[0], Some(Claim::NoWinner), "unfinished 0"),
        (&[0], Some(Claim::Impossible), "unfinished 0 wrong_result"),
        (&[0, 0, 0], None, "unfinished 0 column_full@2"),
        (&[0, -1], None, "unfinished 0 no_such_column@1"),
    ] {
        assert_eq!(ruling(&record(moves, claim)), expected, "{moves:?} {claim:?}");
    }
    let mut drawn = record(&[0, 1], Some(Claim::Draw));
    drawn.rules = rules(1, 2, 2);
    assert_eq!((ruling(&drawn), audit(&drawn).moves), ("draw 0".into(), Some(2)));
}

#[test]
fn a_forfeit_is_trusted_only_in_an_open_game() {
    for (moves, named, expected) in [
        (&[][..], None, "forfeit 2"),
        (&[0], Some(First), "forfeit 1"),
        (&[0], Some(Second), "forfeit 1 wrong_result"),
        (&[0, 0, 0], Some(Second), "forfeit 2"),
        (&[0, 7], Some(First), "forfeit 1"),
        (&[0, 7, 1], Some(First), "unfinished 0 no_such_column@1 wrong_result"),
        (&[0, 2, 1], Some(First), "line 1 wrong_result"),
    ] {
        assert_eq!(ruling(&record(moves, Some(Claim::Forfeit(named)))), expected, "{moves:?}");
    }
}

#[test]
fn recorded_boards_are_compared_with_the_moves() {
    let with_boards = |moves, snapshots: &[(usize, &str)], last: Option<&str>| {
        let mut record = record(moves, None);
        record.snapshots.extend(
            snapshots.iter().map(|&(moves, rows)| Snapshot { moves, grid: board(rows).into() }),
        );
        record.board = last.map(|rows| board(rows).into());
        ruling(&record)
    };
    assert_eq!(with_boards(&[0, 2], &[(1, "+++/1++")], Some("+++/1+2")), "unfinished 0");
    assert_eq!(with_boards(&[0, 2], &[], Some("+++/2+1")), "unfinished 0 wrong_board");
    assert_eq!(
        with_boards(&[0, 2], &[(1, "+++/1++"), (2, "+++/12+")], None),
        "unfinished 0 wrong_board@1"
    );
    assert_eq!(with_boards(&[0, 9], &[(2, "+++/12+")], None), "unfinished 0 no_such_column@1");
}

#[test]
fn a_board_alone_is_audited_by_its_lines() {
    for (rows, claim, expected) in [
        ("+++/22+", Some(Claim::Win(Second)), "line 2"),
        ("11+/22+", None, "line 0"),
        ("11+/22+", Some(Claim::Win(First)), "line 0 wrong_result"),
        ("11+/22+", Some(Claim::Draw), "line 0 wrong_result"),
        ("121", Some(Claim::Draw), "draw 0"),
        ("12+", Some(Claim::Draw), "unfinished 0 wrong_result"),
        ("12+", Some(Claim::Forfeit(Some(First))), "forfeit 1"),
        ("1++", Some(Claim::Forfeit(None)), "forfeit 1"),
        ("12+", Some(Claim::Forfeit(None)), "forfeit 2"),
        ("2++", Some(Claim::Forfeit(None)), "forfeit 1"),
    ] {
        let mut record = record(&[], claim);
        (record.moves, record.board) = (None, Some(board(rows).into()));
        assert_eq!((ruling(&record), audit(&record).moves), (expected.into(), None), "{rows}");
    }
}

#[test]
fn the_board_of_a_record_goes_on_past_a_line() {
    let record = record(&[0, 2, 1, 2, 2], None);
    assert_eq!(record.board_after(4), Ok(board("++2/112")));
    assert_eq!(record.board_after(5), Err((4, MoveError::ColumnFull)));
}

#[test]
fn a_record_may_start_from_a_position_and_name_its_movers() {
    let mut record = record(&[2, 1], Some(Claim::EitherWon));
    (record.start, record.rules.first) = (Some(board("+++/1++")), Second);
    assert_eq!(ruling(&record), "line 1");
    record.movers = vec![Second, Second];
    assert_eq!(ruling(&record), "unfinished 0 out_of_turn@1 wrong_result");
    (record.moves, record.claim) = (Some(vec![2]), Some(Claim::ForfeitAtAnyTime(First)));
    assert_eq!(ruling(&record), "forfeit 1");
}
