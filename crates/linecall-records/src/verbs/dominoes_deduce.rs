//! What the passes of a hand of dominoes gave away.

use linecall::dominoes::{DealCount, Deduction, NoDeduction, NoValue, deduce};
use serde::{Serialize, Serializer};

use super::audited_play::AuditedPlay;
use super::dominoes_audit::HandFault;
use super::flags::seat;
use super::hand_in_play::{DealsReport, HandInPlay};
use super::ruling::{Counted, Report, Ruling, report};
use super::verb::{Context, Effort, Rule, Verb};
use crate::model::column::{Column, Typed, typed_struct};
use crate::model::form::Form;
use crate::model::picture::Picture;
use crate::model::problem::{Code, Result};
use crate::model::record::TileRecord;
use crate::model::request::Subject;
use crate::model::status::Status;
use crate::model::summary::Summary;
use crate::model::words::{aligned, capitalised, joined, listed};

pub(super) const VERB: Verb = Verb {
    about: Some("Say what each seat lacks, and how likely it is to hold each unseen tile"),
    examples: &["hand.txt", "hand.txt --seat Ann --to jsonl"],
    flags: &[seat("Go by what this seat has seen [default: an onlooker]")],
    forms: &[Form::Text, Form::Jsonl, Form::Csv, Form::Parquet, Form::Summary],
    verdicts: &["deduced"],
    effort: Effort::Search,
    ..Verb::new(
        "dominoes deduce",
        Subject::Hands,
        HandDeduction::SCHEMA,
        Rule::Tiles(|record, context| {
            let deduced = DeducedHand::new(record, context)?;
            context.deliver(&deduced)
        }),
    )
};

report! {
    /// The report of `dominoes deduce`, on the position after the legal moves of a record's last hand.
    HandDeduction {
        /// In how many ways the unseen tiles can lie.
        deals: DealsReport,
        /// For each seat, the numbers that it has shown that it lacks.
        lacks: Vec<Vec<u8>>,
        /// For each unseen tile, the share of those deals in which each seat holds it.
        chances: Chances,
        /// The seat by whose sight it goes, or `None` for an onlooker.
        seat: Option<usize>,
        /// How many tiles each seat holds.
        tiles_held: Vec<usize>,
        /// In a match, which hand it is, from 0.
        round: Option<usize>,
        /// As in an audit.
        faults: Vec<HandFault>,
        /// As in an audit.
        explanation: Option<String>,
        /// As in an audit.
        players: Option<Vec<String>>,
    }
}

/// In JSON, an object with a key for each tile. In a typed table, a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances(pub Vec<TileChances>);

/// Where an unseen tile may be.
#[derive(Clone, Debug, PartialEq)]
pub struct TileChances {
    /// As in `2-5`.
    pub tile: String,
    /// The chance of each seat. The rest is the boneyard's.
    pub seats: Vec<f64>,
}

typed_struct!(TileChances { "tile": tile, "seats": seats });

impl Serialize for Chances {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|own| (&own.tile, &own.seats)))
    }
}

impl Typed for Chances {
    fn column() -> Column {
        Vec::<TileChances>::column()
    }

    fn append_to(&self, column: &mut Column) {
        self.0.append_to(column);
    }
}

struct DeducedHand<'a> {
    play: HandInPlay<'a>,
    seat: Option<usize>,
    deduction: Deduction,
}

/// With commas between the thousands.
fn in_words(deals: DealCount) -> String {
    let Some(digits) =
        deals.exact.filter(|&exact| exact < 10u128.pow(15)).map(|exact| exact.to_string())
    else {
        return format!("about {:.1e} ways", deals.rounded);
    };
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    format!("{} {}", joined(groups, ","), if digits == "1" { "way" } else { "ways" })
}

/// Only what is certain is shown as certain.
fn percentage(chance: f64) -> String {
    match chance {
        ..1e-12 => "-".into(),
        0.999_999_999_999.. => "sure".into(),
        _ => format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
    }
}

impl<'a> DeducedHand<'a> {
    fn new(record: &'a TileRecord, context: &Context<'_>) -> Result<DeducedHand<'a>> {
        let play = HandInPlay::new(AuditedPlay::new(record)?)?;
        let (hand, seat) = (play.hand(), play.hand().asked_seat(context.options)?);
        let deduction = deduce(&play.history, seat).map_err(|why| match why {
            NoDeduction::UnknownHand(seat) => {
                let problem = Code::NoPosition.because(format!("the tiles of {} are not known", hand.seat(seat)));
                problem.with_hint("give them under `hands`, as in `Ann holds 6-6 1-2`; the other hands may be left out")
            }
            NoDeduction::UnnamedEnd(index) => hand.no_value(NoValue::UnnamedEnd(index)),
            NoDeduction::TooLarge => Code::Limit.because(why.to_string()),
            _ => Code::NoPosition.because(why.to_string()),
        })?;
        Ok(DeducedHand { play, seat, deduction })
    }

    /// A row for each tile, and a column for each place where one may be.
    fn table(&self) -> String {
        let (hand, Deduction { chances, tiles_held, .. }) = (self.play.hand(), &self.deduction);
        let seats = Vec::from_iter((0..tiles_held.len()).filter(|&seat| Some(seat) != self.seat));
        let in_boneyard = chances.len() - seats.iter().map(|&seat| tiles_held[seat]).sum::<usize>();
        let row = |first: String, cell: &dyn Fn(usize) -> String, last: String| {
            Vec::from_iter(
                [first]
                    .into_iter()
                    .chain(seats.iter().map(|&seat| cell(seat)))
                    .chain((in_boneyard > 0).then_some(last)),
            )
        };
        let mut rows = vec![row("  tile".into(), &|seat| hand.seat(seat), "boneyard".into())];
        for (tile, chances) in chances {
            rows.push(row(
                format!("  {tile}"),
                &|seat| percentage(chances[seat]),
                percentage(1.0 - chances.iter().sum::<f64>()),
            ));
        }
        rows.push(row(
            "  holds".into(),
            &|seat| tiles_held[seat].to_string(),
            in_boneyard.to_string(),
        ));
        aligned(&rows)
    }
}

impl Counted for DeducedHand<'_> {
    fn count(&self, summary: &mut Summary) {
        summary.add_verdict(0, 1);
        self.play.audited.count_faults(summary);
    }
}

impl Ruling for DeducedHand<'_> {
    fn status(&self) -> Status {
        Status::faulty_if(self.play.audited.faults().next().is_some())
    }

    fn report(&self) -> Box<dyn Report> {
        let (Deduction { deals, lacks, tiles_held, chances, .. }, audit) =
            (self.deduction.clone(), self.play.audited.fields());
        Box::new(HandDeduction {
            deals: DealsReport(deals),
            lacks,
            chances: Chances(
                chances
                    .into_iter()
                    .map(|(tile, seats)| TileChances { tile: tile.to_string(), seats })
                    .collect(),
            ),
            seat: self.seat,
            tiles_held,
            round: self.play.round(),
            faults: audit.faults,
            explanation: audit.explanation,
            players: audit.players,
        })
    }

    fn account(&self) -> Vec<String> {
        let (hand, deduction) = (self.play.hand(), &self.deduction);
        let who = self.seat.map_or("an onlooker".into(), |seat| hand.seat(seat));
        let mut sentences = vec![format!(
            "The tiles that {who} has not seen can lie in {}.",
            in_words(deduction.deals)
        )];
        let lacking = deduction.lacks.iter().enumerate().filter(|(_, numbers)| !numbers.is_empty());
        sentences.extend(lacking.map(|(seat, numbers)| {
            capitalised(format!("{} lacks {}.", hand.seat(seat), listed(numbers, "and")))
        }));
        sentences.push("Each way counts alike, as if a choice of tile gave nothing away.".into());
        sentences.extend(hand.record.rules.drawing.then(|| {
            "Every draw is taken to be written. A drawn tile that is kept undoes what its seat had shown before.".into()
        }));
        sentences.extend(self.play.audited.explanations());
        sentences.extend(self.table().lines().map(String::from));
        sentences
    }

    fn detached(&self) -> Box<dyn Ruling> {
        Box::new(DeducedHand {
            play: self.play.owned(),
            deduction: self.deduction.clone(),
            ..*self
        })
    }

    fn picture(&self) -> Picture {
        self.play.hand().picture()
    }
}
