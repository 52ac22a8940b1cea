//! A domino score pad: a column for each side, and a row for each score.

use super::plan::{Plan, Proposal};
use crate::fields::record::RecordReader;
use crate::fields::sheet::{Sheet, text};
use crate::model::datum::Datum;

use crate::model::note::Topic;
use crate::model::problem::{Code, Problem, Result};
use crate::model::request::{Request, Subject};
use crate::model::roles::Role;
use crate::model::spelling::trim;
use crate::notation::pad_rows::{Header, Row};
use crate::notation::sheet_line::{SheetLine, sheet_line};
use crate::notation::sums::Sum;
use crate::notation::tiles::has_joined_digits;
use crate::syntax::frames::{Cut, Framing};
use crate::syntax::head::Head;
use crate::syntax::text::{has_word, is_filler};
use crate::thresholds::LEAST_RUN;

/// The settings at the top of the source, which hold for each of its pads.
struct Pads(Vec<(Role, String)>);

fn setting(line: &str) -> Option<(Role, String)> {
    match sheet_line(line, &[]) {
        Ok(SheetLine::Setting(role, value)) if role != Role::Players => Some((role, value.into())),
        _ => None,
    }
}

pub(super) fn propose(head: &Head<'_>, request: &Request) -> Option<Proposal> {
    (request.subject == Subject::Hands || request.options.format.is_some()).then_some(())?;
    let is_title =
        |line: &str| has_word(line) && setting(line).is_none() && Header::of(line).is_none();
    let (titles, lines) = head.split_titles(is_title);
    let settings: Vec<_> = lines.iter().map_while(|line| setting(line.text)).collect();
    let lines = &lines[settings.len()..];
    let is_pad = lines.first().and_then(|line| Header::of(line.text)).is_some_and(|header| {
        let is_score = |text: &&str| match header.row(text) {
            Ok(row) => matches!(row, Row::Scores(..) | Row::Totals(_)),
            // No table of tiles has bars between its names.
            Err(_) => header.separator == Some(b'|') && !has_joined_digits(text),
        };
        let own: Vec<_> = lines[1..]
            .iter()
            .map(|line| line.text)
            .take_while(|text| Header::of(text).is_none())
            .collect();
        2 * own.iter().copied().filter(is_score).count() >= own.len().max(1)
    });
    (is_pad || request.options.format.is_some()).then_some(())?;
    let pads = Pads(settings);
    let plan = Plan::new(titles, framing(), move |pad, request, sink| {
        let fields = pads.fields(pad.text, request);
        fields.map(|fields| RecordReader::new(request).made(&fields, pad, sink))
    });
    Some(plan.with_fields().with_notes([Topic::Reading.say("read it as a score pad")]).declared())
}

/// A pad ends before the settings or the names of the next. Other names right under a score may be a remark.
fn framing() -> Framing {
    let (mut header, mut is_apart) = (None::<Header>, false);
    Framing::of_lines(move |line, is_first| {
        let next = Header::of(line);
        let Some(own) = &header else {
            header = next;
            let is_filler = is_first && is_filler(line) && header.is_none();
            return if is_filler { Cut::Filler } else { Cut::None };
        };
        let is_next = next.is_some_and(|next| is_apart || next.sides == own.sides)
            || setting(line).is_some()
            || is_heading(line);
        is_apart = matches!(own.row(line), Ok(Row::Filler | Row::Totals(_)));
        if is_next { Cut::Before } else { Cut::None }
    })
}

fn is_heading(line: &str) -> bool {
    matches!(sheet_line(line, &[]), Ok(SheetLine::Heading(true)))
}

fn lacks_header(line: &str) -> Problem {
    let problem =
        Code::MissingField.because("a score pad starts with the names of two to four sides");
    problem.at(line).with_hint("write them as `Us | Them`, or with commas or tabs between them")
}

impl Pads {
    fn fields(&self, pad: &str, request: &Request) -> Result<Vec<(Role, Datum)>> {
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
        let mut last_hand = None;
        let mut columns = Columns { scores: vec![Vec::new(); header.sides.len()], carried: None };
        for line in lines {
            let (hand, scores) = match header.row(line)? {
                Row::Filler => continue,
                Row::Totals(_) if totals.is_some() => {
                    return Err(Code::BadField.because("the totals are given twice").at(line));
                }
                Row::Totals(given) => {
                    totals = Some(given);
                    continue;
                }
                Row::Scores(hand, scores) => (hand, scores),
            };
            let is_bonus = scores
                .iter()
                .flatten()
                .filter(|sum| sum.points > 0)
                .map(Sum::may_be_a_bonus)
                .eq([true]);
            let was_over = is_over && if hand.is_some() { hand == last_hand } else { is_bonus };
            (is_over, last_hand) = (is_over && !was_over, hand.or(last_hand));
            if is_over || totals.is_some() {
                totals.take().filter(|_| !sheet.is_empty()).map_or(Ok(()), |totals| {
                    sheet.claim("totals_after", Datum::Integers(totals))
                })?;
                is_over.then(|| sheet.next_round());
            }
            is_over = was_over || scores.iter().flatten().any(|sum| !sum.is_for_passes);
            for (side, sum) in
                scores.into_iter().enumerate().filter_map(|(side, sum)| Some((side, sum?)))
            {
                columns.add(side, &sum, line);
                sheet
                    .add_score(Datum::Integer(side as i64), sum)
                    .map_err(|problem| problem.at(line))?;
            }
        }
        let target =
            settings.iter().find(|it| it.0 == Role::Target).and_then(|it| it.1.parse().ok());
        columns.refuse_running_totals(
            totals.as_deref(),
            target.or(request.options.tiles.target),
            pad,
        )?;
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

    fn refuse_running_totals(
        &self,
        totals: Option<&[i64]>,
        target: Option<u32>,
        pad: &str,
    ) -> Result<()> {
        let steps = || self.scores.iter().flat_map(|column| column.windows(2));
        let are_last = |totals: &[i64]| {
            self.scores
                .iter()
                .zip(totals)
                .all(|(column, total)| column.last().unwrap_or(&0) == total)
        };
        let ends_at_target =
            steps().any(|pair| target.is_some_and(|target| pair[1] >= target.into()));
        let is_shown = totals.map_or(
            steps().count() >= LEAST_RUN || self.carried.is_some() || ends_at_target,
            are_last,
        );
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
