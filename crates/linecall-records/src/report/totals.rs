//! The totals of a run, for a person.

use super::standings::{Cell, Standings, percentage};
use crate::model::grades::GradeRow;
use crate::model::summary::Summary;
use crate::model::tournament::Tournament;
use crate::model::words::{aligned, count, printable, quoted_lines};

const GRADES_LEGEND: &str = "
Kept is the share of moves that kept the result, and random is what a random player would get.
Best is the share that no column outscores. In a critical position, some column makes the result worse.
A forfeit keeps nothing, and an undecided position is in no share.
";

/// The totals as a table, and the standings as another.
pub fn totals_table(summary: &Summary) -> String {
    let row = |(name, count): (&str, u64)| vec![name.to_owned(), count.to_string()];
    let counts = [("records", summary.records())]
        .into_iter()
        .chain(summary.verdicts())
        .chain(summary.faults());
    let [decided, positions] = summary.decided;
    let rows: Vec<_> = counts
        .chain([("faulty", summary.faulty()), ("unreadable", summary.unreadable())])
        .chain(summary.results_checked().map(|results| ("results checked", results)))
        .chain([("lines skipped", summary.skipped_lines())])
        .chain(
            [
                ("hands with no deal", summary.hands_with_no_deal()),
                ("hands with no moves", summary.hands_with_no_moves()),
                ("choices undecided", summary.undecided_choices),
            ]
            .into_iter()
            .filter(|row| row.1 > 0),
        )
        .chain(
            [("positions", positions), ("positions decided", decided)]
                .into_iter()
                .filter(|_| positions > 0),
        )
        .map(row)
        .collect();
    let standings = if positions > 0 {
        Standings::of_games(summary.tournament(), usize::MAX)
    } else {
        Standings::of_summary(summary)
    };
    let tables = [
        aligned(&rows),
        table_of(&Standings::of_choices(summary)),
        table_of(&standings),
        grades_table(summary),
    ];
    tables.into_iter().filter(|table| !table.is_empty()).collect::<Vec<_>>().join("\n")
}

fn table_of(standings: &Standings) -> String {
    if standings.rows.is_empty() {
        return String::new();
    }
    let headings = standings.headings.iter().map(ToString::to_string).collect();
    let cells = |row: &Vec<Cell>| row.iter().map(|cell| printable(&cell.0).into_owned()).collect();
    let rows: Vec<_> = [headings].into_iter().chain(standings.rows.iter().map(cells)).collect();
    format!("{}\n{}\n", aligned(&rows), standings.legend)
}

/// The standings of Connect X games as a table.
pub fn standings_table(tournament: &Tournament) -> String {
    table_of(&Standings::of_games(tournament, usize::MAX))
}

/// The totals of `grade` as a table, which is empty if no move was graded.
pub fn grades_table(summary: &Summary) -> String {
    let headings = "phase positions undecided forfeits kept random best critical kept random";
    let cells = |row: GradeRow| {
        let share = |share| percentage(share).0;
        let counts = [row.positions, row.undecided, row.forfeits].map(|count| count.to_string());
        let shares = [row.kept, row.random_kept, row.best].map(share);
        let critical = [row.critical_kept, row.critical_random_kept].map(share);
        [&[row.phase.into()][..], &counts, &shares, &[row.critical.to_string()], &critical].concat()
    };
    let mut rows: Vec<_> = summary.grades.rows().into_iter().map(cells).collect();
    if rows.is_empty() {
        return String::new();
    }
    rows.insert(0, headings.split(' ').map(Into::into).collect());
    let log = summary.grades.first_log.as_deref();
    let log = log.map(|log| format!("\nThe first forfeit:\n{}", quoted_lines(log)));
    aligned(&rows) + GRADES_LEGEND + &log.unwrap_or_default()
}

/// The totals in sentences: the verdicts, what was checked, and the faults.
pub fn totals_in_words(summary: &Summary) -> String {
    let list = |counts: &mut dyn Iterator<Item = (&str, u64)>| {
        counts
            .filter(|&(_, count)| count > 0)
            .map(|(name, count)| format!("{count} {name}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let verdicts = list(&mut summary.verdicts().chain([("unreadable", summary.unreadable())]));
    let faults = match list(&mut summary.faults()) {
        none if none.is_empty() && summary.is_complete() => "No fault found".into(),
        none if none.is_empty() => {
            "No fault in what was checked, but see above for what was not".into()
        }
        faults => format!("Faults: {faults}"),
    };
    let checked = match summary.results_checked() {
        None => String::new(),
        Some(0) => " No result was checked.".into(),
        Some(results) => format!(" {} checked.", count(results as usize, "result")),
    };
    let skipped = match summary.skipped_lines() {
        0 => String::new(),
        lines => format!(" {} skipped.", count(lines as usize, "line")),
    };
    let unseen = match summary.hands_with_no_deal() {
        0 => String::new(),
        hands => format!(
            "\nIn {} with no deal, only what the table shows was checked.",
            count(hands as usize, "hand")
        ),
    };
    let unseen = match summary.hands_with_no_moves() {
        0 => unseen,
        hands => format!(
            "{unseen}\nIn {} with no moves, only the sums, the totals and the target were checked.",
            count(hands as usize, "hand")
        ),
    };
    let decided = match summary.decided {
        _ if summary.undecided_choices > 0 => format!(
            "The solver left {} undecided.\n",
            count(summary.undecided_choices as usize, "choice")
        ),
        [_, 0] => String::new(),
        [decided, positions] => {
            format!("The solver decided {decided} of {}.\n", count(positions as usize, "position"))
        }
    };
    format!(
        "{}: {verdicts}.{checked}{skipped}{unseen}\n{faults}.\n{decided}",
        count(summary.records() as usize, "record")
    )
}
