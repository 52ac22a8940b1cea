use linecall::connect::{FloatingPiece, GridError, Position};
use linecall::{ConnectX, ConnectXError, GameCheck, GameCheckError};

#[test]
fn game_check_examples() {
    assert_eq!(GameCheck::last_valid(&[1, 2, 31, 12]), Ok(3));
    assert_eq!(GameCheck::last_valid(&[1, 10]), Ok(0));
    assert_eq!(GameCheck::last_valid(&[1, 2, 11, 22, 43, 21]), Ok(3));
    assert_eq!(GameCheck::last_valid(&[12, 23, 13]), Ok(2));
}

#[test]
fn game_check_corners() {
    assert_eq!(GameCheck::last_valid(&[8, 9, 89]), Ok(2));
    assert_eq!(GameCheck::last_valid(&[12, 23, 13, 14]), Ok(3));
    assert_eq!(GameCheck::last_valid(&[12, 23, 13, 34]), Ok(3));
    assert_eq!(GameCheck::last_valid(&[12, 23, 13, 24]), Ok(2));
    assert_eq!(GameCheck::last_valid(&[0, 99, 9, 1]), Ok(0));
    assert_eq!(GameCheck::last_valid(&[0; 50]), Ok(0));
}

#[test]
fn game_check_constraints() {
    assert_eq!(GameCheck::last_valid(&[]), Err(GameCheckError::MoveCount(0)));
    assert_eq!(GameCheck::last_valid(&[0; 51]), Err(GameCheckError::MoveCount(51)));
    for value in [-1, 100, i32::MIN, i32::MAX] {
        let error = GameCheckError::MoveValue { index: 2, value };
        assert_eq!(GameCheck::last_valid(&[1, 1, value]), Err(error));
    }
}

#[test]
fn connect_x_examples() {
    let outcome =
        |middle, lower, x| ConnectX::outcome(&["+++++", "+++++", middle, lower, "11221"], x);
    assert_eq!(outcome("1++++", "22212", 3), Ok(2));
    assert_eq!(outcome("1++++", "12212", 3), Ok(1));
    assert_eq!(outcome("12+++", "12212", 3), Ok(3));
    assert_eq!(outcome("121++", "12212", 3), Ok(3));
    assert_eq!(outcome("1+2++", "12212", 4), Ok(4));
}

#[test]
fn connect_x_corners() {
    assert_eq!(ConnectX::outcome(&["111"; 3], 4), Ok(4));
    assert_eq!(ConnectX::outcome(&["22222"], 2), Ok(2));
    assert_eq!(ConnectX::outcome(&["1111111111"; 10], 10), Ok(1));
    assert_eq!(ConnectX::outcome(&[String::from("+")], 2), Ok(4));
}

#[test]
fn connect_x_constraints() {
    let error = |board: &[&str], x| ConnectX::outcome(board, x).unwrap_err();
    assert_eq!(error(&[], 2), ConnectXError::RowCount(0));
    assert_eq!(error(&["+"; 11], 2), ConnectXError::RowCount(11));
    assert_eq!(error(&[""], 2), ConnectXError::ColumnCount(0));
    assert_eq!(error(&["+++++++++++"], 2), ConnectXError::ColumnCount(11));
    for x in [i32::MIN, 0, 1, 11] {
        assert_eq!(error(&["+"], x), ConnectXError::RunLength(x));
    }
    let ragged = GridError::RaggedRow { row: 1, found: 1, expected: 2 };
    assert_eq!(error(&["++", "1"], 2), ragged.into());
    let at = Position { row: 0, column: 1 };
    assert_eq!(error(&["+é"], 2), GridError::Symbol { at, found: 'é' }.into());
    assert_eq!(error(&["+1", "1+"], 2), FloatingPiece(at).into());
}
