//! A source in disguise gets its true verdicts or a refusal, whose hints lead to the true verdicts.

use fastrand::Rng;
use linecall_records::{Datum, Options};

use crate::reading::*;
use crate::tailor::{Source, Tailor};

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

    /// Whether it was refused, in whole or in part; or what is wrong.
    fn check(&self) -> Result<bool, String> {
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
        Ok(!reading.problems.is_empty())
    }
}

/// Tables of cells beside a column of long numbers, which is no game.
const HARD_SEEDS: [usize; 2] = [462, 997];

#[test]
fn a_disguised_source_gets_its_true_verdicts_or_a_refusal() {
    let sources = std::env::var("DISGUISES").map_or(400, |count| count.parse().unwrap());
    let (mut wrong, mut refused, mut disguised) = (Vec::new(), 0, 0);
    for seed in (0..sources).chain(HARD_SEEDS) {
        let kinds = [Tailor::games, Tailor::games, Tailor::boards, Tailor::trains, Tailor::hands];
        let source = kinds[seed % kinds.len()](&mut Tailor {
            rng: Rng::with_seed(seed as u64),
            disguises: 0,
        });
        disguised += usize::from(source.is_disguised);
        match source.check() {
            Ok(is_refused) => refused += usize::from(is_refused),
            Err(why) => wrong.push(format!("seed {seed}: {:.300} {why}", source.shown)),
        }
    }
    println!("{refused} of {sources} were refused, and {disguised} were disguised");
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
    assert!(refused < disguised, "{refused} were refused");
}
