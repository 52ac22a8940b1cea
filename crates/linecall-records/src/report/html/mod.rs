//! One page for a whole run: totals, standings, and games to step through. It makes no request.

use serde::Serialize;

use super::json::to_json;
use super::standings::{Cell, Standings, results};
use super::totals::totals_in_words;
use crate::limits::{MAX_PAGE_BYTES, MAX_PAGE_GAMES};
use crate::model::note::Note;
use crate::model::options::Task;
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::words::{count, printable};
use crate::verbs::ruling::Ruling;

/// A cross-table of more players than this could not be read.
const MOST_CROSSED: usize = 40;
const MOST_NOTES: usize = 20;

/// A game as a page has it. It is made on a worker thread, before its place is known.
pub struct PageGame {
    /// The members of a JSON object.
    members: String,
    is_clean: bool,
}

impl PageGame {
    /// The game of a ruling.
    pub fn of_ruling(ruling: &dyn Ruling) -> PageGame {
        let members = format!(
            r#""account":{},"replay":{}"#,
            to_json(&ruling.account()),
            to_json(&ruling.replay())
        );
        PageGame { members, is_clean: ruling.status() == Status::Clean }
    }

    /// What stands for a record that could not be read.
    pub fn of_problem(problem: &Problem) -> PageGame {
        PageGame {
            members: format!(
                r#""account":{},"replay":null"#,
                to_json(&[format!("Unreadable: {problem}.")])
            ),
            is_clean: false,
        }
    }
}

/// Collects the games of an audit or a review. Its memory is bounded, however many there are.
pub struct Page {
    task: Task,
    /// The games that are not clean, and then those that are.
    games: [Vec<String>; 2],
    bytes: [usize; 2],
    /// How many of each were added, kept or not.
    added: [usize; 2],
    notes: Vec<(bool, String)>,
}

#[derive(Serialize)]
struct Overview<'a> {
    title: String,
    totals: Vec<&'a str>,
    notes: Vec<String>,
    left_out: Option<String>,
    standings: Standings,
    crossed: Vec<&'a str>,
    cross_table: Vec<Vec<Option<Cell>>>,
}

impl Page {
    /// A page with no game. The run must keep a tournament: see [`crate::Options::tournament`].
    pub fn new(task: Task) -> Page {
        Page { task, games: Default::default(), bytes: [0; 2], added: [0; 2], notes: Vec::new() }
    }

    /// Adds a game, if there is room. A clean one gives way to one that is not.
    pub fn add(&mut self, place: &Place, game: &PageGame) {
        let kind = usize::from(game.is_clean);
        self.added[kind] += 1;
        let source = format!("{}, record {}", printable(&place.source), place.record);
        let (number, id) = (self.added[0] + self.added[1], place.id.as_deref().map(printable));
        let json = format!(
            r#"{{"number":{number},"id":{},"source":{},"clean":{},{}}}"#,
            to_json(&id),
            to_json(&source),
            game.is_clean,
            game.members
        );
        let fits = |games: usize, bytes: usize| {
            games < MAX_PAGE_GAMES && bytes + json.len() <= MAX_PAGE_BYTES
        };
        let has_room = |page: &Page| {
            fits(page.games[0].len() + page.games[1].len(), page.bytes[0] + page.bytes[1])
        };
        while !game.is_clean && fits(self.games[0].len(), self.bytes[0]) && !has_room(self) {
            self.bytes[1] -= self.games[1].pop().map_or(0, |clean| clean.len());
        }
        if has_room(self) {
            self.bytes[kind] += json.len();
            self.games[kind].push(json);
        }
    }

    /// Adds a remark on how a source was read.
    pub fn note(&mut self, source: &str, note: &Note) {
        self.notes.push((!note.is_warning(), format!("{}: {}", printable(source), note.text())));
        self.notes.sort_by_key(|&(is_minor, _)| is_minor);
        self.notes.truncate(MOST_NOTES + 1);
    }

    /// The whole document.
    pub fn finish(self, summary: &Summary) -> String {
        let (tournament, totals) = (summary.tournament(), totals_in_words(summary));
        let crossed: Vec<_> =
            tournament.standings().into_iter().take(MOST_CROSSED).map(|(name, _)| name).collect();
        let [faulty, clean] = [0, 1].map(|kind| self.added[kind] - self.games[kind].len());
        let (title, standings) = match self.task {
            Task::DominoesAudit => ("Audit of", Standings::of_summary(summary)),
            Task::ConnectReview => ("Review of", Standings::of_games(tournament)),
            _ => ("Audit of", Standings::of_games(tournament)),
        };
        let note = |(index, (_, note))| {
            if index < MOST_NOTES { note } else { "There are more notes on standard error.".into() }
        };
        let overview = Overview {
            title: format!("{title} {}", count(summary.records() as usize, if self.task == Task::DominoesAudit { "record" } else { "game" })),
            totals: totals.lines().collect(),
            notes: self.notes.into_iter().enumerate().map(note).collect(),
            left_out: (faulty + clean > 0).then(|| {
                let most = MAX_PAGE_BYTES >> 20;
                format!("A page holds {MAX_PAGE_GAMES} games or {most} MiB, so {clean} clean and {faulty} other games are left out of this list. The totals and the standings cover them.")
            }),
            standings,
            cross_table: crossed.iter().map(|one| crossed.iter().map(|other| tournament.meeting(one, other).map(results)).collect()).collect(),
            crossed,
        };
        // With no `<` in it, no name can end the element that holds the data.
        let data = format!(
            r#"{{"overview":{},"games":[{}]}}"#,
            to_json(&overview),
            self.games.concat().join(",\n")
        )
        .replace('<', "\\u003c");

        let page = include_str!("page.html")
            .replacen("/* style */", include_str!("page.css"), 1)
            .replacen("/* script */", &script(), 1);
        page.replacen("\"data\"</script>", &format!("{data}</script>"), 1)
    }
}

/// The modules joined into one, in which they need no imports.
fn script() -> String {
    let modules = [
        include_str!("dom.js"),
        include_str!("board.js"),
        include_str!("hand.js"),
        include_str!("page.js"),
    ];
    let lines = modules
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect()
}
