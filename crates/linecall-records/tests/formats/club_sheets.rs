//! Dominoes as a club writes it down: teams, bonuses, the tiles that were left, and the score pad.

use linecall_records::{Options, Task};

use crate::reading::*;

fn audited(names: &'static [&'static str]) -> impl Fn(&str) -> Vec<String> {
    move |text| reports(Task::DominoesAudit, text, names)
}

/// Bo passes on the lead, for 25. Ann goes out with 1-3 on the ends 3 and 1, for 25 and the 19 pips.
const HAND: &str = "rules: dominican\nhand size: 2\nAnn & Cy vs Bo & Di\nAnn 6-6, Bo paso, Cy 6-1, Di 6-3\nAnn 1-3\nLeft: Bo 2-2 4-0, Cy 5-0, Di 4-2\n";

#[test]
fn a_clubs_hand_is_written_in_many_ways() {
    let ways: &[&[(&str, &str)]] = &[
        &[],
        &[("Bo paso, ", "")],
        &[("Bo paso", "Bo pasa (pase de salida +25)"), ("Ann 1-3", "Ann 1-3 ¡Capicúa!")],
        &[("Bo paso", "Bo pass (opening pass)"), ("Ann 1-3", "Ann 1-3 dominó, capicua +25")],
        &[
            ("Cy 6-1, Di 6-3", "Cy: 6-1 left; Di 3-6 derecha"),
            ("Ann 1-3", "Ann juega 1-3 en 3\nCapicúa"),
        ],
        &[
            ("Ann & Cy vs Bo & Di", "Ann y Cy contra Di y Bo"),
            ("Left:", "Quedan:"),
            ("rules:", "Reglas:"),
        ],
        &[("Ann & Cy vs Bo & Di", "players: Ann, Bo, Cy, Di"), (", Cy 6-1, ", "\tCy 6-1\t")],
        &[("Bo 2-2 4-0, Cy 5-0, Di 4-2", "Bo 8, Cy: 5 pips\nLeft: Di 6")],
        &[("Di 4-2\n", "Di 4-2\nAnn & Cy 19 + 25 capicúa + 25 = 69\n")],
        &[("Di 4-2\n", "Di 4-2\nCy and Ann: 44\n")],
        &[(
            "Di 4-2\n",
            "Di 4-2\nAnn & Cy 25 pase de salida\nAnn & Cy ganan 44 puntos\nBo & Di 0\n",
        )],
        &[("Di 4-2\n", "Di 4-2\nAnn wins 69\n")],
        &[("\n", "\r\n")],
        &[("\n", ".\n\u{200E}"), ("rules: ", "Reglas ")],
        &[("Di 4-2\n", "Di 4-2\nAnn & Cy 19 (+25 capicúa)\n")],
    ];
    let sheets = ways
        .iter()
        .map(|way| way.iter().fold(HAND.to_owned(), |sheet, (old, new)| sheet.replace(old, new)));
    check(
        audited(&["ending", "points", "scores", "faults", "players"]),
        sheets.map(|sheet| (sheet, "out 44 [69,0] [Ann,Bo,Cy,Di]")),
    );
}

#[test]
fn each_thing_that_a_club_writes_is_checked() {
    let changes = [
        ("Ann 1-3", "Ann 1-3 tranque", "wrong_result@null"),
        ("Ann 1-3", "Ann 1-3 chuchazo", "wrong_result@null"),
        ("Bo paso", "Bo paso (pase de salida +30)", "wrong_score@1"),
        ("Di 6-3", "Di 6-3 (pase corrido)", "wrong_score@3"),
        ("Cy 6-1, Di 6-3", "Cy 6-1 left, Di 6-3 left", "no_match@3"),
        ("Cy 5-0", "Cy 6-6", "wrong_remaining@null"),
        ("Bo 2-2 4-0", "Bo 2-2 6-0", "illegal_pass@1"),
        ("Di 4-2\n", "Di 4-2\nAnn & Cy 19 + 24 = 44\n", "wrong_total@null"),
        ("Di 4-2\n", "Di 4-2\nAnn & Cy 19\n", "wrong_result@null"),
        ("Di 4-2\n", "Di 4-2\nBo & Di 44\n", "wrong_result@null"),
        ("Di 4-2\n", "Di 4-2\nEmpate\n", "wrong_result@null"),
        ("Di 4-2\n", "Di 4-2\nAnn & Bo 44\n", "bad_field@1"),
        ("Di 4-2\n", "Di 4-2\nAnn & Cyy 44\n", "bad_field@7"),
        ("Di 4-2\n", "Di 4-2\nAnn: 44\n", "ambiguous@7"),
        ("Cy 6-1", "Cyy 6-1", "bad_field@4"),
        ("Cy 6-1", "Cy 6-1 capicúa", "ambiguous@4"),
        ("Cy 5-0", "Cy", "bad_tile@6"),
        ("Bo 2-2 4-0, Cy 5-0", "Bo 22 40, Cy 50", "ambiguous@6"),
    ];
    check(audited(&["faults"]), changes.map(|(old, new, found)| (HAND.replace(old, new), found)));
}

#[test]
fn a_false_score_is_told_with_the_true_one_and_its_parts() {
    let sheet = HAND.replace("dominican", "dominican\nopening pass: 0") + "Ann wins 19\n";
    let found = audited(&["explanation", "right_under"])(&sheet).concat();
    assert!(
        found.contains("claims 19, but Ann & Cy scored 44: 19 pips and 25 for capicúa."),
        "{found}"
    );
    assert!(found.ends_with("[--capicua 0]"), "{found}");
}

#[test]
fn a_line_outside_the_grammar_is_told_the_nearest_form() {
    let lines = [
        ("Bo passs", "Bo pass"),
        ("Ann 44", "Ann wins 41"),
        ("Ann 1-3 capicuaa", "Ann 2-1 capicúa"),
        ("Ann & Cy 19 y 25 = 44", "16 + 25 = 41"),
        ("Quedaan Bo dos", "Left: Bo"),
    ];
    for (line, form) in lines {
        let options = Options::new(Task::DominoesAudit);
        let problems =
            read(file(HAND.replace("Ann 1-3", line)), options, fields(Task::DominoesAudit, &[]))
                .problems;
        assert!(
            problems[0].line() == Some(5) && problems[0].hints()[0].contains(form),
            "{problems:?}"
        );
    }
}

#[test]
fn a_misspelt_name_is_no_new_seat() {
    let sheet = |third: &str| format!("Ann: 6-6\nBo: 6-1\n{third}: 1-2\nBo: 2-3\nAnn: 3-4\n");
    let fair = "Dan: 6-6\nBo: 6-1\nJan: 1-2\nDi: 2-3\nDan: 3-4\nBo: 4-5\n";
    let cases = ["Anne", "Nan", "Annabel"].map(|name| (sheet(name), "ambiguous@1"));
    check(audited(&["players"]), cases.into_iter().chain([(fair.into(), "[Dan,Bo,Jan,Di]")]));
}

#[test]
fn results_alone_make_a_match() {
    let top = "target: 100\nAnn & Cy vs Bo & Di\n";
    let cases = [
        ("Mano 1\nAnn & Cy 13\nMano 2\nBo & Di 43\nMano 3\n", "unfinished [13,43]"),
        ("Ann wins 13\nDi wins 43\nTie\nCy wins 87\nTotal: 100 43\n", "won [100,43]"),
        (
            "Hand 1\nAnn wins 13\nTotal: Ann 13, Bo 0\nHand 2\nBo wins 43\nTotal Bo & Di 43, Ann & Cy 13\n",
            "unfinished [13,43]",
        ),
        (
            "Hand 1\nAnn wins 13\nTotal: Ann 14, Bo 0\nHand 2\nBo wins 43\n",
            "unfinished [13,43] wrong_total@null",
        ),
        ("Hand 1\nHand 2\nBo wins 43\n", "unfinished [0,43] unfinished_round@null"),
        (
            "Mano 1: Ann & Cy 80\nMano 2: Ann & Cy 30\nAnn & Cy 25 capicúa\nGanadores: Ann & Cy\n",
            "won [135,0]",
        ),
        (
            "Bo & Di 80\nAnn & Cy 30\nTotal: 30, 80\nAnn & Cy win!\n",
            "unfinished [30,80] wrong_result@null",
        ),
        ("Mano 1\nBo & Di 8\nWinner: Bo\nMano 2\nAnn & Cy 3\nWinner: Ann\n", "unfinished [3,8]"),
        ("Mano 1\nLeft: Bo 3, Cy 4, Di 5-5\nAnn & Cy 13\n", "unfinished [13,0]"),
        (
            "Mano 1\nLeft: Bo 3, Cy 4, Di 5-5\nAnn & Cy 14\nTotal: 14 0\n",
            "ambiguous [null,null] wrong_result@null",
        ),
        (
            "Mano 1\nLeft: Bo 3, Cy 4, Di 5-5\nBo & Di 4\n",
            "ambiguous [null,null] wrong_result@null",
        ),
        (
            "Mano 1\nLeft: Bo 5-5, Cy 4, Di 5-5\nAnn & Cy 20\n",
            "unfinished [20,0] wrong_remaining@null",
        ),
        ("Ann wins 100\nBo wins 5\n", "won [100,0] round_after_end@null"),
        ("Hand 1\nAnn: 13\nHand 2\nBo: 43\n", "ambiguous@4"),
        ("Ann wins 100\nAnn & Bo vs Cy & Di\nCy wins 7\n", "won [100,0]; unfinished [0,7]"),
    ];
    check(
        audited(&["ending", "totals", "faults"]),
        cases.map(|(hands, found)| (format!("{top}{hands}"), found)),
    );
    assert_eq!(
        audited(&["totals"])("rules: partnership\ntarget: 99\nAnn wins 13\nCy wins 7\n"),
        ["missing_field@1"]
    );
}

#[test]
fn a_pad_is_written_in_many_ways() {
    let pads = [
        "Us | Them\n13 |\n | 25 pase corrido\n | 18\n41 |\n | 32 + 25 capicúa\nTotal: 54 | 100\n",
        "Us,Them\r\n13,\r\n,43\r\n41,\r\n,57\r\n",
        "Mano;Nosotros;Ellos\n1;13;0\n2;-;43\n3;41.0;\n4;0;57\nTotal;54;100\n",
        "Friday night\n| Ann & Cy | Bo & Di |\n|---|---|\n| 13 | |\n| | 43 |\n| Total 13 | 43 |\n| 41 | 25 all pass |\n| | 32 |\n",
        "Us      Them\n13\n          43\n41\n        32 + 25\nTotal  54  100\n",
        "Meta:,100\nNo.,Team #1,Team #2\n1,13,\n2,,43\n3,41,\n4,,32\n4,,25 capicúa\nTotal,54,100\n",
        "Us\tThem\n41\t\n\t43\n13\t\n0\t0\n\t57\n",
    ];
    check(
        audited(&["ending", "winner", "totals", "faults"]),
        pads.map(|pad| {
            (
                pad.replace("Us", "target: 100\nUs")
                    .replace("Mano;", "meta: 100\nMano;")
                    .replace("night\n", "night\ntarget: 100\n"),
                "won 1 [54,100]",
            )
        }),
    );
}

#[test]
fn a_pad_is_checked_or_refused() {
    let cases = [
        ("13 |\n | 43\nTotal: 14 | 43\n", "[13,43] wrong_total@null"),
        ("13 + 25 = 39 |\n", "[39,0] wrong_total@null"),
        ("100 |\n | 5\n", "[100,0] round_after_end@null"),
        ("13 |\n | 43\n13 | 43\n", "ambiguous@5"),
        ("13 |\n | 43\n54 |\nTotal: 54 | 43\n", "ambiguous@1"),
        ("13 |\n | 4\n13 + 41 = 54 |\n", "ambiguous@5"),
        ("30 |\n | 20\n104 |\n", "ambiguous@1"),
        ("30 |\n+25 = 55 |\n", "bad_field@4"),
        ("80 |\nJuan left | we go on\n30 |\n", "bad_field@4"),
        ("80 |\n30 |\n25 capicúa |\n", "[135,0]"),
        ("13 |\n | 4\n | 4x\n", "bad_field@5"),
        ("13 |\n | 4\n7\n", "bad_field@5"),
        ("13 |\n | 4\n | | 7\n", "bad_field@5"),
        ("13 |\n\nAnn | Bo | Cy\n | | 7\n", "[13,0]; [0,0,7]"),
    ];
    check(
        audited(&["totals", "faults"]),
        cases.map(|(rows, found)| (format!("target: 100\nUs | Them\n{rows}"), found)),
    );
}

#[test]
fn an_end_may_be_left_or_right_under_three_names() {
    let hand = |key: &str, lead: &str, ends: [&str; 3]| {
        let moves =
            ["3-1", "1-4", "5-0"].iter().zip(ends).zip([1, 0, 1]).map(|((tile, end), seat)| {
                format!(r#"{{"player": {seat}, "tile": "{tile}", "{key}": {end}}}"#)
            });
        format!(
            r#"{{"moves": [{{"player": 0, "tile": {lead}}}, {}]}}"#,
            moves.collect::<Vec<_>>().join(", ")
        )
    };
    let sides = [r#""right""#, r#""R""#, r#""left""#];
    let mut cases = vec![
        (hand("end", "53", ["3", "1", "5"]), "unfinished"),
        (hand("side", "53", ["1", "0", "1"]), "unfinished"),
        (hand("end", "53", ["1", "1", "0"]), "ambiguous@1"),
        ("player,tile,side\nA,5-3,\nB,3-1,right\nA,1-4,left\n".into(), "unfinished no_match@2"),
    ];
    for key in ["on", "end", "side"] {
        cases.extend(
            ["53", "[5, 3]", r#""5-3""#].map(|lead| (hand(key, lead, sides), "unfinished")),
        );
        cases
            .extend(["35", "[3, 5]"].map(|lead| (hand(key, lead, sides), "unfinished no_match@1")));
    }
    check(audited(&["ending", "faults"]), cases);
}
