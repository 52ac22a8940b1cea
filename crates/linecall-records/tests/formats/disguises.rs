//! A source in disguise gets its true verdicts or a refusal, whose hints lead to the true verdicts.

use fastrand::Rng;
use linecall_records::{Datum, Options};

use crate::reading::*;
use crate::tailor::{Source, Tailor};

#[derive(Clone, Copy)]
enum Fate {
    Read,
    ReadAfterAHint,
    /// In whole or in part, and with no flags to try.
    Refused,
}

impl Source {
    fn read(&self, flags: &str) -> Reading {
        let (mut options, mut words) =
            (Options::new(self.task), flags.split_whitespace().peekable());
        while let Some(flag) = words.next() {
            let value =
                words.next_if(|word| !word.starts_with('-')).map(|it| it.trim_matches('\''));
            let (name, value) =
                flag.split_once('=').map_or((flag, value), |(name, it)| (name, Some(it)));
            match (&*name.trim_start_matches('-').replace('-', "_"), value) {
                ("map", Some(pair)) => {
                    pair.split_once('=').map(|(role, field)| options.map_role(role, field)).unwrap()
                }
                ("from", Some(format)) => options.set("format", flag, &Datum::Text(format.into())),
                ("no_gravity", None) => options.set("gravity", flag, &Datum::Flag(false)),
                (name, value) => options.set(
                    name,
                    flag,
                    &value.map_or(Datum::Flag(true), |it| Datum::Text(it.into())),
                ),
            }
            .unwrap();
        }
        read((self.input)(), options, fields(self.task, self.names))
    }

    fn check(&self) -> Result<Fate, String> {
        let reading = self.read("");
        let is_refusal = |record: &String| record.contains('@') && !record.contains(' ');
        let is_true = |(found, truth): (&String, &String)| found == truth || is_refusal(found);
        let are_true = reading.records.len() == self.truth.len()
            && reading.records.iter().zip(&self.truth).all(is_true);
        if !are_true && !reading.records.iter().all(is_refusal) {
            return Err(format!("gave {:?}, not {:?}", reading.records, self.truth));
        }
        let hints = reading.problems.iter().flat_map(|problem| problem.hints());
        let flags: Vec<_> =
            hints.filter_map(|hint| hint.strip_prefix("with `")?.split('`').next()).collect();
        if !flags.is_empty() && !flags.iter().any(|flags| self.read(flags).records == self.truth) {
            return Err(format!("none of {flags:?} gives {:?}", self.truth));
        }
        if !self.is_disguised && !reading.problems.is_empty() {
            return Err(format!("is plain, but got {}", reading.problems[0]));
        }
        Ok(match (reading.problems.is_empty(), flags.is_empty()) {
            (true, _) => Fate::Read,
            (false, false) => Fate::ReadAfterAHint,
            (false, true) => Fate::Refused,
        })
    }
}

/// Two tables of cells beside a column of long numbers, which is no game; then lines that start
/// with their winner, and have another base or X too.
const HARD_SEEDS: [usize; 6] = [462, 997, 1046, 1310, 3486, 3746];

#[test]
fn a_disguised_source_gets_its_true_verdicts_or_a_refusal() {
    let sources = std::env::var("DISGUISES").map_or(400, |count| count.parse().unwrap());
    let (mut wrong, mut fates) = (Vec::new(), [0; 3]);
    for seed in (0..sources).chain(HARD_SEEDS) {
        let kinds = [Tailor::games, Tailor::games, Tailor::boards, Tailor::trains, Tailor::hands];
        let source = kinds[seed % kinds.len()](&mut Tailor {
            rng: Rng::with_seed(seed as u64),
            disguises: 0,
        });
        match source.check() {
            Ok(fate) => fates[fate as usize] += 1,
            Err(why) => wrong.push(format!("seed {seed}: {:.300} {why}", source.shown)),
        }
    }
    let [read, hinted, refused] = fates;
    println!("{read} were read at once, {hinted} after a hint, and {refused} not at all");
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(3 * read > sources && 6 * refused < sources, "{fates:?}");
}
