//! Tables with one move a row.

use linecall_records::{Options, Task};

use crate::reading::*;

/// Player 1 wins game `a`, and then `b` has one move.
fn table(header: &str, row: impl Fn(usize) -> String) -> String {
    let game = |(ply, column)| format!("a,{column},{}\n", row(ply));
    let rows: String = [4, 5, 4, 5, 4, 5, 4].into_iter().enumerate().map(game).collect();
    format!("game,move,{header}\n{rows}b,1,{}\n", row(0))
}

#[test]
fn the_rows_of_a_game_are_one_record() {
    let won = "line 1 7; unfinished null 1";
    let until_won = |last: &'static str| move |ply| if ply == 6 { last } else { "" }.to_owned();
    check(
        |text| audits(text),
        [
            (table("ply", |ply| (ply / 2 + 1).to_string()), won),
            (table("ply", |ply| (ply ^ ply >> 2).to_string()), "ambiguous@6; unfinished null 1"),
            (table("player", |ply| ["Ann", "Bo"][ply % 2].into()), won),
            (table("player", |ply| ["2", "1"][ply % 2].into()), "line 2 7; unfinished null 1"),
            (
                table("player", |ply| ["x", "o"][ply.min(1)].into()),
                "unfinished null 2 out_of_turn@2; unfinished null 1",
            ),
            (
                table("player", |ply| ["Ann", "Bo", "Cy"][ply % 3].into()),
                "bad_field@4; unfinished null 1",
            ),
            (table("winner", until_won("2")), "line 1 7 wrong_result@null; unfinished null 1"),
            (
                table("winner", |ply| (1 + ply % 2).to_string()),
                "bad_field@7; unfinished null 1 wrong_result@null",
            ),
            (table("player,winner", |ply| format!("{},{}", ply % 2, until_won("0")(ply))), won),
            (
                table("player,winner", |ply| {
                    format!("{},{}", ["A", "B"][ply % 2], until_won("A")(ply))
                }),
                won,
            ),
            (
                table("note", |ply| if ply == 3 { "a,b" } else { "\"a\nb\"" }.into()),
                "ragged@8; unfinished null 1",
            ),
            (
                "game,move\n#1,4\n,4\n# a remark\ngame,move\n#1,5\n#2,d1\n#2,d3\n".into(),
                "unfinished null 3; unfinished null 2 wrong_board@1",
            ),
            ("game,move\n1,4\n1,\n1,4\n2,4\n2,\n".into(), "bad_move@3; unfinished null 1"),
            ("game player move\n1 1 4\n1 2 4\n".into(), "unfinished null 2"),
            ("player,move\n1,4\n2,4\n".into(), "unfinished null 2"),
            ("match,move\n1,4\n2,4\n".into(), "ambiguous@0"),
            ("game,move\n1,4455667\n2,44556\n".into(), "ambiguous@1"),
        ],
    );
}

#[test]
fn a_game_is_never_cut_where_a_chunk_ends() {
    let rows: String = (0..20_000)
        .flat_map(|game| [4, 5, 4, 5, 4, 5, 4].map(|column| format!("{game},{column}\n")))
        .collect();
    let mut options = Options::new(Task::ConnectAudit);
    options.threads = 2;
    assert_eq!(audits_with(options, format!("game,move\n{rows}")).records, ["line 1 7"; 20_000]);
}

#[test]
fn tiles_come_one_a_row_too() {
    let text = "game,player,tile\n1,Ann,6-6\n1,Bo,pass\n1,Ann,6-4\n2,Bo,1-2\n";
    assert_eq!(
        read(file(text), Options::new(Task::DominoesJudge), pieces()).records,
        ["4-6 6-6", "1-2"]
    );
}
