//! CSV and TSV with one board a row.

use linecall_records::{Options, Task};

use crate::reading::*;

const BOARDS: [&str; 2] = [
    "0000000/0000000/0000000/0000000/0002220/0001111",
    "0000000/0000000/0000000/0000000/0001000/2001200",
];

/// The two boards as rows, with `row` to dress each one's cells.
pub(crate) fn table(
    header: &str,
    symbols: [&str; 3],
    row: impl Fn(usize, Vec<&str>) -> String,
) -> String {
    let cells = |board: &str| {
        board.chars().filter_map(|cell| Some(symbols[cell.to_digit(3)? as usize])).collect()
    };
    header.to_owned()
        + &BOARDS
            .iter()
            .enumerate()
            .map(|(index, board)| row(index, cells(board)) + "\n")
            .collect::<String>()
}

pub(crate) fn names(name: impl Fn(usize) -> String) -> String {
    (0..42).map(name).collect::<Vec<_>>().join(",")
}

const DIGITS: [&str; 3] = ["0", "1", "2"];

#[test]
fn every_layout_gives_the_same_boards() {
    let positions = names(|index| format!("pos_{:02}", index + 1));
    let forms = [
        table("", DIGITS, |_, cells| cells.join(",")),
        table("", DIGITS, |_, cells| cells.join("\t")),
        table("", DIGITS, |_, cells| cells.join("; ")),
        table("", DIGITS, |_, cells| cells.join(" ")),
        table("", [".", "x", "o"], |_, cells| cells.join("")),
        table("", ["", "R", "Y"], |_, cells| cells.join(",")),
        table("", ["0.0", "1.0", "-1.0"], |_, cells| cells.join(",")),
        table("", ["0,0", "1,0", "-1,0"], |_, cells| cells.join(";")),
        table("", ["0.000e+00", "1.000e+00", "2.000e+00"], |_, cells| cells.join(" ")),
        table("", DIGITS, |_, cells| cells.join(",") + ",win"),
        table("", DIGITS, |_, cells| cells.join(",") + ",1"),
        table("", DIGITS, |_, cells| cells.join(",") + ",12/25/2026"),
        table("", DIGITS, |_, cells| cells.join(",") + ",,"),
        table("", DIGITS, |index, cells| format!("game {index},{}", cells.join(","))),
        table("My boards\n\n", DIGITS, |_, cells| cells.join(",")),
        table(&format!("{positions}\n"), DIGITS, |_, cells| cells.join(",")),
        table(&format!("Cup of 2024,,,\n{positions},score\n"), DIGITS, |_, cells| {
            cells.join(",") + ",0.5"
        }),
        table(&format!("label,{positions}\n"), DIGITS, |_, cells| format!("2,{}", cells.join(","))),
        table(&format!(",{}\n", names(|index| index.to_string())), DIGITS, |index, cells| {
            format!("{index},{}", cells.join(","))
        }),
        table("id,board\n", DIGITS, |index, cells| format!("{index},\"[{}]\"", cells.join(", "))),
    ];
    check(|text| boards(text), forms.map(|form| (form, BOARDS.join("; "))));
}

#[test]
fn only_a_column_named_winner_is_a_claim() {
    let labelled = |name: &str| {
        let header = format!("{},{name}\n", names(|index| format!("c{index}")));
        table(&header, ["0", "1", "-1"], |_, cells| cells.join(",") + ",-1")
    };
    assert_eq!(
        audits(labelled("Winner")),
        ["line 1 null wrong_result@null", "unfinished null null wrong_result@null"]
    );
    assert_eq!(audits(labelled("value")), ["line 1 null", "unfinished null null"]);
}

#[test]
fn the_uci_layout_is_known_by_its_cells() {
    let mut cells = ["b"; 42];
    (cells[0], cells[1], cells[18]) = ("x", "o", "x");
    let reading = boards_with(Options::new(Task::ConnectJudge), cells.join(",") + ",draw\n");
    assert_eq!(reading.records, ["0000000/0000000/0000000/0000000/2000000/1001000"]);
    assert!(reading.notes[0].contains("column by column from the bottom"));
}

#[test]
fn a_damaged_row_is_reported_and_the_others_are_read() {
    let rows = table("", DIGITS, |_, cells| cells.join(","));
    let (first, both) = (rows.lines().next().unwrap(), BOARDS.join("; "));
    for (bad, code) in [
        (&first[2..], "ragged"),
        (&first.replacen('0', "7", 1), "bad_symbol"),
        (&first.replacen('0', "1", 1), "floating"),
        (&first.replacen('0', "oops", 1), "bad_symbol"),
    ] {
        check(
            |text| boards(text),
            [
                (format!("{bad}\n{rows}"), format!("{code}@1; {both}")),
                (format!("{rows}{bad}\n{rows}"), format!("{both}; {code}@3; {both}")),
            ],
        );
    }
}

#[test]
fn a_header_of_another_size_names_the_flags() {
    let text = "c1,c2,c3,c4,winner\n0,0,1,2,\n";
    let refused = boards_with(Options::new(Task::ConnectJudge), text);
    assert!(refused.problems[0].to_string().contains("--rows 2 --columns 2"));
    assert_eq!(boards_with(sized(Task::ConnectJudge, 2, 2, 2), text).records, ["00/12"]);
}

#[test]
fn a_header_wider_than_its_rows_is_refused() {
    let header = names(|index| index.to_string()) + ",42,43,44,45,forfeit\n";
    assert_eq!(boards(table(&header, DIGITS, |_, cells| cells.join(","))), ["bad_size@1"]);
}

#[test]
fn a_spreadsheet_s_error_is_no_comment() {
    let rows = table("", DIGITS, |_, cells| cells.join(","));
    let (bad, both) = (rows.replacen('0', "#N/A", 1), BOARDS.join("; "));
    assert_eq!(
        boards(format!("sep=,\n{rows}{bad}")).join("; "),
        format!("{both}; bad_symbol@4; {}", BOARDS[1])
    );
    assert_eq!(
        boards(format!("{bad}{rows}")).join("; "),
        format!("bad_symbol@1; {}; {both}", BOARDS[1])
    );
    assert_eq!(boards("sep=;\n0;0\n1;2\n"), ["00/12"]);
    for sheet in ["#REF!,0,0\n0,1,0\n2,1,2\n", "0,0,0\n0,1,0\n#N/A,1,2\n"] {
        assert!(boards(sheet).iter().all(|record| record.contains('@')), "{sheet}");
    }
    assert_eq!(
        audits("#N/A\n4455667\n44 #N/A\n4455667\n"),
        ["bad_move@1", "line 1 7", "bad_move@3", "line 1 7"]
    );
}

#[test]
fn a_label_may_start_as_a_comment_does() {
    check(
        |text| audits(text),
        [
            (
                "id,moves,winner\n#1,44,\n# a, b, c\n#seed 2,445,\n#later\n",
                "unfinished null 2; unfinished null 3",
            ),
            ("#,moves,winner\n1,4455667,1\n", "line 1 7"),
            ("#\tmoves\twinner\n1\t4455667\t1\n", "line 1 7"),
            ("moves,winner\n#44,1\n4455667,1\n", "line 1 7"),
        ],
    );
}

#[test]
fn a_row_may_bring_its_own_settings() {
    check(
        |text| audits(text),
        [
            (
                "moves,winner,x\n44556,1,3\n44556,,\n44556,,many\n",
                "line 1 5; unfinished null 5; bad_field@4",
            ),
            ("moves,winner,first\n4455667,2,2\n", "line 2 7"),
            ("first,second,moves\nann,bo,4455667\n", "line 1 7"),
            ("moves,rows,columns\n1111111,8,7\n", "unfinished null 7"),
            ("moves winner\n4455667 2\n", "line 1 7 wrong_result@null"),
            ("id,game\n1,4455667\n", "ambiguous@1"),
        ],
    );
}

#[test]
fn a_table_is_never_taken_for_one_board_in_silence() {
    let row = BOARDS[0].replace('/', "").split("").collect::<Vec<_>>().join(",");
    let text = format!("0{row}1\n1{row}1\n");
    assert_eq!(boards(&text), ["ambiguous@0"]);
    let mut options = Options::new(Task::ConnectJudge);
    options.format = Some(linecall_records::Format::Csv);
    assert_eq!(boards_with(options, text).records, [BOARDS[0]; 2]);

    let indexed = table("", DIGITS, |index, cells| format!("{index},{},1", cells.join(",")));
    assert_eq!(boards(indexed), BOARDS);
    let wider = format!("{}1\n", "0,".repeat(55)).repeat(5);
    let refused = boards_with(Options::new(Task::ConnectJudge), wider).problems;
    assert!(refused[0].to_string().contains("--rows 7 --columns 8"), "{refused:?}");
}
