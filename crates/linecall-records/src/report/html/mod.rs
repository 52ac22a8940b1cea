//! One page for a whole run: totals, standings, and games to step through. It makes no request.

mod overview;

use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use super::json::to_json;
use super::totals::totals_in_words;
use crate::limits::{MAX_PAGE_BYTES, MAX_PAGE_GAMES};
use crate::model::game::Game;
use crate::model::note::Note;
use crate::model::place::Place;
use crate::model::problem::Problem;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::task::Task;
use crate::model::words::{capitalised, count, printable};
use crate::verbs::ruling::Ruling;
use overview::Tables;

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
        let (mut account, replay) = (ruling.account(), ruling.replay());
        account.retain(|sentence| {
            replay.as_ref().is_none_or(|replay| !replay.told.contains(sentence))
        });
        let members = format!(r#""account":{},"replay":{}"#, to_json(&account), to_json(&replay));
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
    /// Each path that was named, longest first, and how the page shows it.
    paths: Vec<(PathBuf, PathBuf)>,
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
    #[serde(flatten)]
    tables: Tables,
}

impl Page {
    /// A page with no game. The run must keep a tournament: see [`crate::Options::tournament`].
    ///
    /// A page is made to be shared, so of the `paths` that were named it shows only the last part,
    /// or as many more as tell two of them apart.
    pub fn new(task: Task, paths: &[PathBuf]) -> Page {
        let mut paths = shortened(paths);
        paths.sort_by_key(|(whole, _)| std::cmp::Reverse(whole.as_os_str().len()));
        let (games, bytes, added, notes) = Default::default();
        Page { task, paths, games, bytes, added, notes }
    }

    fn shown(&self, source: &str) -> String {
        let shorten = |(whole, short): &(PathBuf, PathBuf)| {
            let below = Path::new(source).strip_prefix(whole).ok()?;
            Some(short.components().chain(below.components()).collect::<PathBuf>())
        };
        let short = self.paths.iter().find_map(shorten).unwrap_or_else(|| source.into());
        match short.to_string_lossy() {
            name if name.is_empty() => ".".into(),
            name => printable(&name).into_owned(),
        }
    }

    /// Adds a game, if there is room. A clean one gives way to one that is not.
    pub fn add(&mut self, place: &Place, game: &PageGame) {
        let kind = usize::from(game.is_clean);
        self.added[kind] += 1;
        if self.games[0].len() + usize::from(game.is_clean) * self.games[1].len() == MAX_PAGE_GAMES
        {
            return;
        }
        let source = format!("{}, record {}", self.shown(&place.source), place.record);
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
        self.notes.push((!note.is_warning(), format!("{}: {}", self.shown(source), note.text())));
        self.notes.sort_by_key(|&(is_minor, _)| is_minor);
        self.notes.truncate(MOST_NOTES + 1);
    }

    /// The whole document.
    pub fn finish(self, summary: &Summary) -> String {
        let totals = totals_in_words(summary);
        let [faulty, clean] = [0, 1].map(|kind| self.added[kind] - self.games[kind].len());
        let verb = capitalised(self.task.name().rsplit(' ').next().unwrap_or_default().into());
        let unit = if self.task.game() == Game::Connect { "game" } else { "record" };
        let note = |(index, (_, note))| {
            if index < MOST_NOTES { note } else { "There are more notes on standard error.".into() }
        };
        let overview = Overview {
            title: format!("{verb} of {}", count(summary.records() as usize, unit)),
            totals: totals.lines().collect(),
            notes: self.notes.into_iter().enumerate().map(note).collect(),
            left_out: (faulty + clean > 0).then(|| {
                let most = MAX_PAGE_BYTES >> 20;
                format!("A page holds {MAX_PAGE_GAMES} games or {most} MiB, so {clean} clean and {faulty} other games are left out of this list. The totals and the standings cover them.")
            }),
            tables: Tables::new(summary),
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

/// Each path, with the fewest of its last parts that no other path ends in.
fn shortened(paths: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let names = |path| {
        let parts = Path::components(path).rev();
        parts.take_while(|part| matches!(part, Component::Normal(_))).collect::<Vec<_>>()
    };
    let mut all: Vec<_> = paths.iter().map(|path| (names(path), path)).collect();
    all.sort();
    let shorten = |(index, (own, path)): (usize, &(Vec<Component<'_>>, &PathBuf))| {
        let neighbours = [index.wrapping_sub(1), index + 1].into_iter().flat_map(|at| all.get(at));
        let shared = neighbours.filter(|other| other.0 != *own).map(|(other, _)| {
            other.iter().zip(own).take_while(|(one, other)| one == other).count()
        });
        let kept = own.len().min(shared.max().unwrap_or(0) + 1);
        (path.to_path_buf(), own[..kept].iter().rev().collect())
    };
    all.iter().enumerate().map(shorten).collect()
}

/// The modules joined into one, in which they need no imports.
fn script() -> String {
    let modules = [
        include_str!("dom.js"),
        include_str!("run.js"),
        include_str!("address.js"),
        include_str!("board.js"),
        include_str!("strip.js"),
        include_str!("tile.js"),
        include_str!("hand.js"),
        include_str!("hand-notes.js"),
        include_str!("viewer.js"),
        include_str!("list.js"),
        include_str!("tables.js"),
        include_str!("players.js"),
        include_str!("page.js"),
    ];
    let lines = modules
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect()
}
