//! A domino score pad: a column for each side, and a row for each score.

use std::borrow::Cow;
use std::ops::Range;

use super::plan::{Evidence, Plan, Proposal, Reader};
use crate::fields::record::RecordReader;
use crate::fields::sheet::{Sheet, text};
use crate::model::datum::Datum;
use crate::model::game::Game;
use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::record::Sink;
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::model::spelling::{is_dash, is_space, trim};
use crate::model::words::{count, quote};
use crate::notation::sheet_line::{SheetLine, is_name, sheet_line};
use crate::notation::sheet_words::{Word, members, words_in};
use crate::notation::sums::{Sum, plain_number, sum};
use crate::syntax::csv::{Splitter, separator};
use crate::syntax::frames::{Boundaries, Chunk, Framing, whole_lines};
use crate::syntax::head::Head;
use crate::syntax::text::{decode, has_word, is_filler, uncommented};
use crate::thresholds::LEAST_RUN;

/// The settings at the top of the source, which hold for each of its pads.
#[derive(Clone)]
struct Pads(Vec<(Role, String)>);

/// The row with the names of the sides.
struct Header {
    separator: u8,
    /// Which cells of a row are the sides'. One before them may number the hands.
    columns: Range<usize>,
    sides: Vec<Vec<String>>,
}

enum Row {
    Filler,
    /// A cell for each side.
    Scores(Vec<Option<Sum>>),
    Totals(Vec<i64>),
}

fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| is_space(c) || is_dash(c) || "_=:+|".contains(c))
}

fn cells(line: &str, separator: u8) -> Vec<Cow<'_, str>> {
    let line = if trim(line).starts_with('#') { line } else { uncommented(line) };
    Splitter::new(separator).fields(line.trim_end_matches(['\r', '\n']))
}

fn setting(line: &str) -> Option<(Role, String)> {
    match sheet_line(line, &[]) {
        Ok(SheetLine::Setting(role, value)) if role != Role::Players => Some((role, value.into())),
        _ => None,
    }
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        let separator = line.contains('|').then_some(b'|').or_else(|| separator(line))?;
        let cells = cells(line, separator);
        let is_label = |cell: &str| is_blank(cell) || Word::Hand.is(cell) || trim(cell) == "#";
        let columns = cells.iter().position(|cell| !is_label(cell))?
            ..cells.iter().rposition(|cell| !is_blank(cell))? + 1;
        let sides: Vec<_> =
            cells.get(columns.clone())?.iter().take(5).map(|cell| members(cell)).collect();
        let is_player = |name: &&str| {
            name.starts_with(char::is_alphabetic)
                && is_name(name)
                && !name.contains(':')
                && !Word::Tie.is(name)
                && Role::any_named(name, Game::Dominoes).is_none()
        };
        let has_teams = sides.len() == 2 && sides.iter().all(|side| side.len() == 2);
        let names = |(cell, side): (&Cow<'_, str>, &Vec<&str>)| match has_teams {
            true => side.iter().map(|&name| name.into()).collect(),
            false => vec![trim(cell).into()],
        };
        let is_header = (2..=4).contains(&sides.len()) && sides.iter().flatten().all(is_player);
        is_header.then(|| Header {
            separator,
            sides: cells[columns.clone()].iter().zip(&sides).map(names).collect(),
            columns,
        })
    }

    fn row(&self, line: &str) -> Result<Row> {
        if is_filler(line) || line.split([',', ';']).all(is_blank) {
            return Ok(Row::Filler);
        }
        let refuse = |part: &str, cause: String| {
            let problem = Code::BadField.because(cause).at(part).within(line);
            problem.with_hint("write a score as `18`, `32 + 25 capicúa` or `25 pase corrido`, and totals as `Total: 54 | 100`")
        };
        let cells = cells(line, self.separator);
        let mut cells: Vec<_> = cells.iter().map(|cell| trim(cell)).collect();
        let label = cells
            .iter()
            .position(|cell| words_in(cell).next().is_some_and(|word| Word::Total.is(word)));
        if let Some(label) = label.filter(|&label| cells[..label].iter().all(|cell| is_blank(cell)))
        {
            cells[label] = cells[label].split_once(is_space).map_or("", |(_, total)| total);
            let totals: Option<Vec<_>> =
                cells.into_iter().filter(|cell| !is_blank(cell)).map(plain_number).collect();
            let lacking = || {
                refuse(line, format!("a row of totals needs {}", count(self.sides.len(), "number")))
            };
            return totals
                .filter(|totals| totals.len() == self.sides.len())
                .map(Row::Totals)
                .ok_or_else(lacking);
        }
        let is_in_place = |(place, cell): &(usize, &&str)| {
            let number = words_in(cell).last().filter(|_| *place < self.columns.start);
            self.columns.contains(place)
                || is_blank(cell)
                || number.and_then(|number| plain_number(number.trim_end_matches('.'))).is_some()
        };
        if let Some((_, cell)) = cells.iter().enumerate().find(|cell| !is_in_place(cell)) {
            return Err(refuse(cell, format!("{} is in no side's column", quote(cell))));
        } else if cells.len() < 2 {
            return Err(refuse(line, format!("{} does not show whose score it is", quote(line))));
        }
        let score = |place: usize| match cells.get(place).filter(|cell| !is_blank(cell)) {
            Some(cell) if Word::Tie.is(cell) => Ok(sum("0")),
            Some(cell) => sum(cell)
                .map(Some)
                .ok_or_else(|| refuse(cell, format!("{} is no score", quote(cell)))),
            None => Ok(None),
        };
        let scores: Vec<_> = self.columns.clone().map(score).collect::<Result<_>>()?;
        if scores.iter().flatten().filter(|sum| sum.points > 0 && !sum.is_for_passes).count() > 1 {
            let problem = Code::Ambiguous
                .because("this row has points for several sides, so it may hold totals");
            return Err(problem
                .at(line)
                .with_hint("give each score a row of its own, and put `Total:` before totals"));
        }
        Ok(if scores.iter().all(Option::is_none) { Row::Filler } else { Row::Scores(scores) })
    }
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    let is_title =
        |line: &str| has_word(line) && setting(line).is_none() && Header::of(line).is_none();
    let (titles, lines) = head.split_titles(is_title);
    let settings: Vec<_> = lines.iter().map_while(|line| setting(line.text)).collect();
    let lines = &lines[settings.len()..];
    let is_pad = lines.first().and_then(|line| Header::of(line.text)).is_some_and(|header| {
        let is_score = |text: &&str| match header.row(text) {
            Ok(row) => matches!(row, Row::Scores(_) | Row::Totals(_)),
            Err(problem) => problem.kind() == Code::Ambiguous && header.separator == b'|',
        };
        let own: Vec<_> = lines[1..]
            .iter()
            .map(|line| line.text)
            .take_while(|text| Header::of(text).is_none())
            .collect();
        request.subject == Subject::Hands
            && 2 * own.iter().copied().filter(is_score).count() >= own.len().max(1)
    });
    let plan = || {
        Plan { has_fields: true, ..Plan::new(Pads(settings), titles) }
            .with_notes([Topic::Reading.say("read it as a score pad")])
    };
    (is_pad || request.options.format.is_some()).then(|| Evidence::Declared.of(Ok(plan())))
}

impl Boundaries for Pads {
    /// A pad ends before the settings or the header of the next.
    fn next_record(&mut self, bytes: &[u8], is_complete: bool) -> Option<Range<usize>> {
        let mut has_header = false;
        for (range, line) in whole_lines(bytes, is_complete) {
            let line = decode(line);
            let is_header = Header::of(&line).is_some();
            if range.start == 0 && is_filler(&line) && !is_header {
                return Some(range.end..range.end);
            } else if has_header && (is_header || setting(&line).is_some() || is_heading(&line)) {
                return Some(0..range.start);
            }
            has_header |= is_header;
        }
        is_complete.then_some(0..bytes.len())
    }
}

fn is_heading(line: &str) -> bool {
    matches!(sheet_line(line, &[]), Ok(SheetLine::Heading(true)))
}

impl Reader for Pads {
    fn framing(&self) -> Framing {
        Framing::Text(Box::new(self.clone()))
    }

    fn read(&self, chunk: &Chunk, request: &Request, sink: &mut dyn Sink) {
        chunk.read_each(sink, |pad, sink| {
            RecordReader::new(request).made(&self.fields(pad.text)?, pad, sink);
            Ok(())
        });
    }
}

fn lacks_header(line: &str) -> Problem {
    let problem =
        Code::MissingField.because("a score pad starts with the names of two to four sides");
    problem.at(line).with_hint("write them as `Us | Them`, or with commas or tabs between them")
}

impl Pads {
    fn fields(&self, pad: &str) -> Result<Vec<(Role, Datum)>> {
        let (mut settings, mut lines) = (self.0.clone(), pad.lines());
        let header = loop {
            let line = lines.next().ok_or_else(|| lacks_header(pad))?;
            let own = setting(line).or_else(|| {
                is_heading(line)
                    .then(|| (Role::Id, trim(line).trim_end_matches([',', ';', ':']).into()))
            });
            match (own, Header::of(line)) {
                (Some(own), _) => {
                    settings.retain(|known| known.0 != own.0);
                    settings.push(own);
                }
                (_, Some(header)) => break header,
                _ if is_filler(line) => {}
                _ => return Err(lacks_header(line)),
            }
        };
        let (mut sheet, mut totals, mut is_over) = (Sheet::default(), None, false);
        let mut columns = Columns { scores: vec![Vec::new(); header.sides.len()], carried: None };
        for line in lines {
            let scores = match header.row(line)? {
                Row::Filler => continue,
                Row::Totals(_) if totals.is_some() => {
                    return Err(Code::BadField.because("the totals are given twice").at(line));
                }
                Row::Totals(given) => {
                    totals = Some(given);
                    continue;
                }
                Row::Scores(scores) => scores,
            };
            if is_over || totals.is_some() {
                totals.take().filter(|_| !sheet.is_empty()).map_or(Ok(()), |totals| {
                    sheet.claim("totals_after", Datum::Integers(totals))
                })?;
                is_over.then(|| sheet.next_round());
            }
            is_over = scores.iter().flatten().any(|sum| !sum.is_for_passes);
            for (side, sum) in
                scores.into_iter().enumerate().filter_map(|(side, sum)| Some((side, sum?)))
            {
                columns.add(side, &sum, line);
                sheet
                    .add_score(Datum::Integer(side as i64), sum)
                    .map_err(|problem| problem.at(line))?;
            }
        }
        columns.refuse_running_totals(totals.as_deref(), pad)?;
        let mut fields: Vec<_> = settings
            .into_iter()
            .filter(|it| it.0 != Role::Teams)
            .map(|(role, value)| (role, text(value)))
            .collect();
        fields.extend(totals.map(|totals| {
            (Role::Result, Datum::Fields(vec![("totals".into(), Datum::Integers(totals))]))
        }));
        fields.extend(sheet.seating(&header.sides));
        fields.extend(sheet.fields(true));
        Ok(fields)
    }
}

/// Some clubs write each side's new total, and not what it scored.
struct Columns<'a> {
    scores: Vec<Vec<i64>>,
    /// The first row whose sum starts with the last score of its column.
    carried: Option<&'a str>,
}

impl<'a> Columns<'a> {
    fn add(&mut self, side: usize, sum: &Sum, line: &'a str) {
        let column = &mut self.scores[side];
        if !column.is_empty() && column.last() == sum.parts.first() {
            self.carried.get_or_insert(line);
        }
        column.extend(Some(sum.points).filter(|&points| points > 0));
    }

    fn refuse_running_totals(&self, totals: Option<&[i64]>, pad: &str) -> Result<()> {
        let steps = || self.scores.iter().flat_map(|column| column.windows(2));
        let are_last = |totals: &[i64]| {
            self.scores
                .iter()
                .zip(totals)
                .all(|(column, total)| column.last().unwrap_or(&0) == total)
        };
        let is_shown =
            totals.map_or(steps().count() >= LEAST_RUN || self.carried.is_some(), are_last);
        if !is_shown || steps().next().is_none() || steps().any(|pair| pair[0] >= pair[1]) {
            return Ok(());
        }
        let problem =
            Code::Ambiguous.because("each column only rises, so it may hold running totals");
        Err(problem
            .at(self.carried.unwrap_or(pad))
            .with_hint("write what each hand scored, and end with a row such as `Total: 54 | 100`"))
    }
}
