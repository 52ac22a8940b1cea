//! A number that counts moves, tiles or records gets no verdict as one of them.

use crate::running::*;

#[test]
fn a_count_is_refused_with_no_flags_to_try() {
    for (call, input) in [
        ("connect audit", "game,moves,seconds\n0,23,3.5\n1,17,3.5\n2,31,3.5\n"),
        ("connect audit", r#"{"winner": "draw", "moves": 42}"#),
        ("connect audit", "3\n4455667\n1212121\n4453\n"),
        ("connect audit --from one-game", "7\n3\n4\n3\n4\n3\n4\n3\n"),
        ("dominoes judge", "player,tiles,points\nAnn,12,30\nBo,14,25\nCy,11,0\n"),
        ("dominoes judge", "2\n01 11 14\n55 54 46\n"),
        ("dominoes judge", "0-1 1-1 1-4 (3)\n5-5 5-4 4-6 6-2 (4)\n"),
        ("dominoes judge", "0-1 1-1 1-4 8\n5-5 5-4 4-6 29\n"),
        ("dominoes judge", "1-2 6-4 4-1 12\n"),
        ("connect audit", "winner,moves\nagent2,14\nagent2,22\n"),
        ("dominoes judge", &format!("37\n{}", "272 46 118\n".repeat(8))),
        ("dominoes judge", ",0,1\n0,5,5\n1,5,4\n2,4,6\n"),
        ("dominoes reconstruct --longest --from one-game", "1 20\n3 34\n65 34\n"),
    ] {
        let done = run(&format!("{call} --to jsonl"), input);
        let are_errors = done.out.lines().all(|line| line.contains("\"error\":"));
        assert!(done.code == 2 && are_errors && flags_in(&done.err).is_empty(), "{done:?}");
    }
}

#[test]
fn short_games_are_read_once_their_field_is_named() {
    let done = run("connect audit --map moves=moves --to jsonl", "id,moves\na,23\nb,17\nc,31\n");
    assert_eq!(done.column("moves"), ["2", "2", "2"]);
}

#[test]
fn a_lone_score_among_scored_games_is_that_of_the_empty_board() {
    // Player 1 wins 7×6 with the last piece but one, and only by starting in the middle.
    let done = run("connect solve --to jsonl", " 1\n4 -1\n44 1\n");
    assert_eq!((done.code, done.column("score")), (0, ["1", "-1", "1"].map(String::from).into()));
    assert_eq!(
        run("connect audit --to jsonl", " 44\n4 -1\n444 -1\n").column("moves"),
        ["2", "1", "3"]
    );
    let done = run("connect solve --to code", "4 -1\n44 1\n1\n");
    assert!(done.out.ends_with("?\n") && done.err.contains("empty board"), "{done:?}");
}

#[test]
fn a_log_of_moves_gets_no_hint_that_reads_its_pieces_or_its_counters() {
    let row = |game: usize, (turn, column): (usize, char)| {
        let (piece, nodes) = (["X", "O"][turn % 2], 4540 + 783 * turn);
        format!("{game},{},{piece},{column},{nodes}\n", turn + 1)
    };
    for games in [&["3133562"][..], &["4455667", "1213141"]] {
        let rows = games
            .iter()
            .enumerate()
            .flat_map(|(game, moves)| moves.chars().enumerate().map(move |turn| row(game, turn)));
        let log =
            format!("game_id,move_number,token,column_selected,nodes\n{}", String::from_iter(rows));
        let refused = run("connect audit --to jsonl", &log);
        let is_misread = ["=token", "=nodes"].iter().any(|field| refused.err.contains(field));
        assert!(refused.code == 2 && !is_misread, "{refused:?}");
    }
}
