//! How a match may stand, where some of its points are known only within bounds.

/// The fewest and the most points that there may be.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PointRange {
    pub(super) least: u32,
    pub(super) most: u32,
}

impl PointRange {
    pub(super) fn of(points: u32) -> PointRange {
        PointRange { least: points, most: points }
    }

    pub(super) fn exact(self) -> Option<u32> {
        (self.least == self.most).then_some(self.least)
    }

    pub(super) fn contains(self, points: i64) -> bool {
        (self.least.into()..=self.most.into()).contains(&points)
    }

    fn plus(self, other: PointRange) -> PointRange {
        PointRange {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }

    fn below(self, target: u32) -> Option<PointRange> {
        (self.least < target).then(|| PointRange { most: self.most.min(target - 1), ..self })
    }

    fn reaching(self, target: u32) -> Option<PointRange> {
        (self.most >= target).then(|| PointRange { least: self.least.max(target), ..self })
    }
}

/// One reading of a match so far. Until it is won, every total is below the target.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing {
    pub(super) totals: [PointRange; 4],
    /// The winner, and the totals at that moment.
    pub(super) won: Option<(usize, [PointRange; 4])>,
    /// A bit for each seat that may not lead the next hand.
    pub(super) barred: u8,
}

impl Standing {
    pub(super) fn winner(&self) -> Option<usize> {
        self.won.map(|won| won.0)
    }

    /// The totals when the match was won, or else now.
    pub(super) fn result(&self) -> [PointRange; 4] {
        self.won.map_or(self.totals, |won| won.1)
    }

    /// Gives a side points. If it is unknown whether they reach the target, `self` becomes the
    /// standing in which they do, and the one in which they fall short is returned.
    pub(super) fn add(
        &mut self,
        side: usize,
        points: PointRange,
        target: Option<u32>,
    ) -> Option<Standing> {
        let sum = self.totals[side].plus(points);
        self.totals[side] = sum;
        let (target, mut short) = (target.filter(|_| self.won.is_none())?, *self);
        self.totals[side] = sum.reaching(target)?;
        self.won = Some((side, self.totals));
        short.totals[side] = sum.below(target)?;
        Some(short)
    }

    /// Gives a side a bonus that is not paid if it would reach the target. If that is unknown,
    /// `self` becomes the standing in which it is paid, and the other is returned.
    pub(super) fn add_short_of(
        &mut self,
        side: usize,
        points: u32,
        target: Option<u32>,
    ) -> Option<Standing> {
        let (total, mut unpaid) = (self.totals[side], *self);
        self.totals[side] = total.plus(PointRange::of(points)).below(target.unwrap_or(u32::MAX))?;
        unpaid.totals[side] = total.reaching(target?.saturating_sub(points))?;
        Some(unpaid)
    }

    /// Gives the sides scores that they made in an unknown order, so that any of them that gets to
    /// the target may have been first.
    pub(super) fn add_in_any_order(self, scores: [u32; 4], target: Option<u32>) -> Vec<Standing> {
        let totals =
            std::array::from_fn(|side| self.totals[side].plus(PointRange::of(scores[side])));
        let Some(target) = target else { return vec![Standing { totals, ..self }] };
        let short = |mut totals: [PointRange; 4], winner: Option<usize>| {
            for side in (0..4).filter(|&side| Some(side) != winner) {
                totals[side] = totals[side].below(target)?;
            }
            Some(totals)
        };
        let win = |side: usize| {
            let mut moment: [PointRange; 4] = std::array::from_fn(|side| PointRange {
                most: totals[side].most,
                ..self.totals[side]
            });
            moment[side] = moment[side].reaching(target)?;
            Some(Standing { totals, won: Some((side, short(moment, Some(side))?)), ..self })
        };
        let unwon = short(totals, None).map(|totals| Standing { totals, ..self });
        (0..4).filter_map(win).chain(unwon).collect()
    }

    /// The narrowest standing that covers both. Neither may be won.
    pub(super) fn widened(self, other: Standing) -> Standing {
        let both = |side: usize| PointRange {
            least: self.totals[side].least.min(other.totals[side].least),
            most: self.totals[side].most.max(other.totals[side].most),
        };
        Standing { totals: std::array::from_fn(both), ..Standing::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tested directly: only hands with thousands of readings get here, and among so many a missing
    /// standing would not show.
    #[test]
    fn scores_in_any_order_allow_each_order_and_no_other_winner() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let start = [(); 4].map(|()| 5 * rng.u32(..6));
            let (mut totals, mut sums, mut won) = (start, [0; 4], None);
            for _ in 0..rng.usize(..8) {
                let (side, score) = (rng.usize(..4), 5 * rng.u32(1..4));
                (totals[side], sums[side]) = (totals[side] + score, sums[side] + score);
                won = won.or((totals[side] >= 30).then_some((side, totals)));
            }
            let before = Standing { totals: start.map(PointRange::of), ..Standing::default() };
            let after = before.add_in_any_order(sums, Some(30));
            let (winner, moment) = (won.map(|won| won.0), won.map_or(totals, |won| won.1));
            let found = after.iter().find(|standing| standing.winner() == winner).unwrap();
            assert!((0..4).all(|side| found.result()[side].contains(moment[side].into())));
            assert!(found.totals == totals.map(PointRange::of));
            assert_eq!(after.len(), totals.iter().filter(|&&total| total >= 30).count().max(1));
        }
    }
}
