//! A domino score sheet as a person types it: settings, the hands, and a move on each line.

use std::ops::Range;

use linecall::dominoes::Deed;

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::fields::record::RecordReader;

use crate::fields::seating::{check_name, names_in};
use crate::fields::sheet::Sheet;
use crate::model::datum::Datum;
use crate::model::note::Topic;

use crate::model::problem::{Code, Result};
use crate::model::record::Sink;
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::model::spelling::{is_digits, trim};
use crate::model::words::quote;
use crate::notation::entries::Entry;
use crate::notation::sheet_line::{SheetLine, sheet_line, surnames};
use crate::notation::tiles::{has_joined_digits, has_tiles};
use crate::syntax::frames::{Boundaries, Chunk, Framing, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::text::{decode, distinct, has_word, is_empty_row, uncommented};
use crate::syntax::value::{Object, Value};

#[derive(Clone)]
struct Sheets {
    /// The settings at the top of the source, which hold for each of its records.
    settings: Vec<(Role, String)>,
    /// The players' names that its head shows.
    names: Vec<String>,
    /// Whether its hands are those of a match.
    is_match: bool,
    /// Whether a blank line follows most moves, and so ends no hand.
    is_double_spaced: bool,
    /// The fewest tiles of a deal that starts right after a move. Two are likelier to be a move and its score.
    least_deal: usize,
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let texts = || head.lines.iter().map(|line| line.text);
    let mut known = surnames(texts());
    known.extend(
        texts().find_map(|line| players_in(&sheet_line(line, &[]).ok()?)).unwrap_or_default(),
    );
    let (titles, lines) = head.split_titles(|line| {
        has_word(line) && sheet_line(line, &known).is_err() && !has_tiles(line)
    });
    let read: Vec<_> = lines
        .iter()
        .filter_map(|line| Some((line.index, sheet_line(line.text, &known).ok()?)))
        .collect();
    let movers = || {
        read.iter().filter_map(|(index, line)| {
            if let SheetLine::Entry(name, Entry::Moves(..)) = line {
                Some((*index, *name))
            } else {
                None
            }
        })
    };
    let (moves, names) = (movers().count(), distinct(movers().map(|(_, name)| name), usize::MAX));
    // Lines such as `Game 1: 66` are records with ids, which no two share.
    let has_turns = names < moves
        || request.subject == Subject::Hands && !movers().all(|(_, name)| may_be_an_id(name))
        || moves > 0
            && moves < read.len()
            && movers().all(|(_, name)| !name.contains(char::is_numeric));
    let holds = read
        .iter()
        .filter(|(_, line)| matches!(line, SheetLine::Entry(_, Entry::Holds(_))))
        .count();
    // A sheet that names its rules is one, even if each of its moves needs mending.
    let names_rules =
        read.iter().any(|(_, line)| matches!(line, SheetLine::Setting(Role::Rules, _)));
    if request.options.format.is_none()
        && !(names_rules
            && request.subject == Subject::Hands
            && lines.iter().all(|line| !line.text.contains(['{', ',', '\t'])))
        && !(has_turns && 2 * read.len() > lines.len() && (holds <= 4 || holds < moves))
    {
        return None;
    }
    let setting = |(_, line): &(usize, SheetLine<'_>)| {
        if let SheetLine::Setting(role, value) = line {
            Some((*role, value.to_string()))
        } else {
            None
        }
    };
    let settings: Vec<_> = read
        .iter()
        .take_while(|(_, line)| !matches!(line, SheetLine::Entry(..)))
        .filter_map(setting)
        .collect();
    let is_match = request.options.tiles.target.is_some()
        || settings.iter().any(|setting| setting.0 == Role::Target);
    let gaps = movers().zip(movers().skip(1)).filter(|(one, next)| next.0 > one.0 + 1).count();
    let deals_two = request.options.tiles.rules().hand_size == Some(2)
        || settings.iter().any(|(role, value)| *role == Role::HandSize && value == "2");
    let least_deal = if deals_two { 2 } else { 3 };
    let sheets = Sheets {
        settings,
        names: known,
        is_match,
        is_double_spaced: 2 * gaps >= moves,
        least_deal,
    };
    let note = Topic::Reading.say(format!(
        "read it as a score sheet of {}",
        if is_match { "a match" } else { "single hands" }
    ));
    Some(
        Evidence::Declared
            .of(Ok(Plan { has_fields: true, ..Plan::new(sheets, titles) }.with_notes([note]))),
    )
}

fn players_in(line: &SheetLine<'_>) -> Option<Vec<String>> {
    let SheetLine::Setting(Role::Players, players) = line else { return None };
    names_in(Value::cell("players", players))
}

/// Whether a label is such as `Train 2`, and not such as `Player 2`.
fn may_be_an_id(label: &str) -> bool {
    let is_of_players =
        |word: &str| ["player", "seat", "team", "bot", "agent"].contains(&&*word.to_lowercase());
    label.split_once(' ').is_some_and(|(word, number)| is_digits(number) && !is_of_players(word))
}

#[derive(PartialEq)]
enum Break {
    None,
    Hand,
    Match,
}

/// Follows the lines of a sheet, to say where a hand or a match starts.
#[derive(Default)]
struct Breaks {
    has_moves: bool,
    has_gap: bool,
}

impl Breaks {
    fn before(&mut self, text: &str, line: Option<&SheetLine<'_>>, sheets: &Sheets) -> Break {
        let found = match line {
            _ if !self.has_moves => Break::None,
            Some(SheetLine::Heading(true) | SheetLine::Setting(..)) => Break::Match,
            Some(SheetLine::Heading(false)) => Break::Hand,
            Some(SheetLine::Entry(_, Entry::Holds(tiles))) if tiles.len() >= sheets.least_deal => {
                Break::Hand
            }
            Some(SheetLine::Entry(..)) | None if self.has_gap && !sheets.is_double_spaced => {
                Break::Hand
            }
            _ => Break::None,
        };
        self.has_moves = self.has_moves && found == Break::None
            || matches!(line, Some(SheetLine::Entry(_, Entry::Moves(..))) | None);
        self.has_gap = is_empty_row(text)
            || self.has_gap && !matches!(line, Some(SheetLine::Entry(..)) | None);
        found
    }
}

impl Boundaries for Sheets {
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let mut breaks = Breaks::default();
        for (range, text) in whole_lines(bytes, is_complete) {
            let text = decode(text);
            let line = sheet_line(&text, &self.names).ok();
            match breaks.before(&text, line.as_ref(), self) {
                _ if range.start == 0 && matches!(line, Some(SheetLine::Filler)) => {
                    return Some(range.end..range.end);
                }
                Break::None => {}
                Break::Hand if self.is_match => {}
                _ => return Some(0..range.start),
            }
        }
        is_complete.then_some(0..bytes.len())
    }
}

impl Reader for Sheets {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(self.clone()))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        chunk.read_each(sink, |sheet, sink| {
            let (whole, fields) = (Value::cell("the sheet", sheet.text), self.fields(sheet.text)?);
            let members =
                fields.iter().map(|(role, value)| Value::given(role.name(), value)).collect();
            RecordReader::new(request).object(Object { whole, members }, Some(sheet), sink);
            Ok(())
        });
    }
}

impl Sheets {
    fn fields(&self, text: &str) -> Result<Vec<(Role, Datum)>> {
        let (mut sheet, mut breaks, mut settings) =
            (Sheet::default(), Breaks::default(), self.settings.clone());
        let (mut doubts, mut totals, mut id) = (Doubts::default(), None, None);
        let mut names = self.names.clone();
        for written in text.lines() {
            let line = sheet_line(written, &names)?;
            names = players_in(&line).unwrap_or(names);
            doubts.check(written, &line)?;
            let is_repeated = match line {
                SheetLine::Totals(_) => totals.is_some(),
                SheetLine::MatchWinner(_) => settings.iter().any(|known| known.0 == Role::Winner),
                _ => false,
            };
            if is_repeated {
                return Err(Code::BadField
                    .because("the match's result is given twice")
                    .at(written));
            }
            if breaks.before(written, Some(&line), self) != Break::None {
                sheet.next_round();
            }
            let mut claim = |key: &str, value| {
                let is_new = sheet.round.result.iter().all(|known| known.0 != key);
                sheet.round.result.push((key.into(), value));
                is_new.then_some(()).ok_or_else(|| {
                    Code::BadField.because(format!("this hand's {key} is given twice")).at(written)
                })
            };
            match line {
                SheetLine::Filler => {}
                SheetLine::Heading(is_of_match) => {
                    let is_own = is_of_match == self.is_match && sheet.is_empty();
                    id = id
                        .or_else(|| is_own.then(|| trim(written).trim_end_matches(':').to_owned()));
                }
                SheetLine::Setting(role, value) => {
                    settings.retain(|setting| setting.0 != role);
                    settings.push((role, value.into()));
                }
                SheetLine::Entry(_, Entry::Holds(_)) if breaks.has_moves => {
                    let problem = Code::Ambiguous
                        .because("this may be a deal, two moves, or a tile and its score");
                    let hint =
                        "write a score as +10, each move by itself, and a heading above a new deal";
                    return Err(problem.at(written).with_hint(hint));
                }
                SheetLine::Entry(name, entry) => {
                    if let Some((_, players)) =
                        settings.iter().find(|known| known.0 == Role::Players)
                    {
                        check_name(Value::cell("player", name), Value::cell("players", players))?;
                    }
                    sheet.add(name, entry)?;
                }
                SheetLine::Claim(winner, points) => {
                    winner.map(|name| claim("winner", Datum::Text(name.into()))).transpose()?;
                    points.map(|points| claim("points", Datum::Integer(points))).transpose()?;
                }
                SheetLine::MatchWinner(name) => settings.push((Role::Winner, name.into())),
                SheetLine::Totals(given) => totals = Some(given),
            }
        }
        let mut fields: Vec<_> = settings
            .into_iter()
            .chain(id.map(|id| (Role::Id, id)))
            .map(|(role, value)| (role, Datum::Text(value)))
            .collect();
        let has = |fields: &[(Role, Datum)], role| fields.iter().any(|field| field.0 == role);
        let is_match = self.is_match || totals.is_some() || has(&fields, Role::Target);
        // At the foot of a match, a winner with no points is the match's.
        if is_match
            && !has(&fields, Role::Winner)
            && matches!(&sheet.round.result[..], [(key, _)] if key == "winner")
        {
            fields.extend(sheet.round.result.pop().map(|(_, name)| (Role::Winner, name)));
        }
        fields.extend(
            totals.map(|totals| (Role::Result, Datum::Fields(vec![("totals".into(), totals)]))),
        );
        fields.extend(
            sheet
                .numbered_players(false)
                .filter(|_| !has(&fields, Role::Players))
                .map(|players| (Role::Players, players)),
        );
        fields.extend(sheet.fields(is_match));
        Ok(fields)
    }
}

/// Refuses a line that reads well alone, but not in its sheet.
#[derive(Default)]
struct Doubts<'a> {
    /// The first line with the result of the match.
    foot: Option<&'a str>,
    /// The first tile that is written as one number, with no end and no score.
    bare_tile: Option<&'a str>,
    has_marked_tile: bool,
}

impl<'a> Doubts<'a> {
    fn check(&mut self, written: &'a str, line: &SheetLine<'_>) -> Result<()> {
        if matches!(line, SheetLine::Totals(_) | SheetLine::MatchWinner(_)) {
            self.foot.get_or_insert(written);
        }
        let SheetLine::Entry(_, Entry::Moves(deeds, score)) = line else { return Ok(()) };
        if let Some(foot) = self.foot {
            let cause = "a match's result is checked only after its last move";
            return Err(Code::BadField
                .because(cause)
                .at(foot)
                .with_hint("put `#` before running totals"));
        }
        let last = trim(uncommented(written)).rsplit([' ', ':']).next().unwrap_or_default();
        if has_joined_digits(uncommented(written)) {
            self.has_marked_tile = true;
        } else if matches!(deeds[..], [Deed::Play(_, None)]) && score.is_none() && is_digits(last) {
            self.bare_tile.get_or_insert(last);
        }
        self.bare_tile.filter(|_| self.has_marked_tile).map_or(Ok(()), |bare| {
            let problem =
                Code::Ambiguous.because(format!("{} may be a tile or a score", quote(bare)));
            Err(problem
                .at(bare)
                .with_hint("write a tile as the others are, and totals as `Totals: Ann 10, Bo 5`"))
        })
    }
}
