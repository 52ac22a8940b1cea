//! What a player's choices at dominoes cost in all.

use linecall::dominoes::{Choice, Judgement};

/// Sums are kept in millionths of a point, so that their order does not matter.
const UNIT: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Costs {
    pub(crate) choices: u64,
    pub(crate) errors: u64,
    pub(crate) missed: u64,
    /// How many costs there are, their sum, and the sum of their squares.
    expected: [u128; 3],
    hindsight: [u128; 3],
}

fn sums(cost: Option<f64>) -> [u128; 3] {
    cost.map_or([0; 3], |cost| [1, (cost * UNIT) as u128, (cost * cost * UNIT) as u128])
}

fn mean([count, sum, _]: [u128; 3]) -> Option<f64> {
    (count > 0).then(|| sum as f64 / UNIT / count as f64)
}

impl Costs {
    pub(crate) fn of(choice: &Choice) -> Costs {
        Costs {
            choices: 1,
            errors: choice.expected.is_some_and(|it| it.judgement == Judgement::Error).into(),
            missed: choice.missed.map_or(0, |missed| missed.0.into()),
            expected: sums(choice.expected.map(|it| it.cost)),
            hindsight: sums(choice.hindsight.map(|it| it.cost.into())),
        }
    }

    pub(crate) fn add(&mut self, other: Costs) {
        (self.choices, self.errors, self.missed) =
            (self.choices + other.choices, self.errors + other.errors, self.missed + other.missed);
        for index in 0..3 {
            self.expected[index] += other.expected[index];
            self.hindsight[index] += other.hindsight[index];
        }
    }

    /// For each choice.
    pub(crate) fn expected(&self) -> Option<f64> {
        mean(self.expected)
    }

    /// That of [`Costs::expected`], as the choices differ from one another.
    pub(crate) fn standard_error(&self) -> Option<f64> {
        let (count, mean) = (self.expected[0] as f64, self.expected()?);
        (count > 1.0).then(|| {
            ((self.expected[2] as f64 / UNIT / count - mean * mean).max(0.0) / (count - 1.0)).sqrt()
        })
    }

    /// For each choice.
    pub(crate) fn hindsight(&self) -> Option<f64> {
        mean(self.hindsight)
    }
}
