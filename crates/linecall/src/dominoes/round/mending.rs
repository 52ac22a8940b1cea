//! The audit of a hand on its own, and the other rules under which a false score would be true.

use super::audit::{report, rule_on};
use super::best::{BestReadings, MatchContext};
use super::record::{Doubt, RoundAudit, RoundRecord};
use crate::dominoes::{
    BlockTie, BlockWinner, CapicuaKind, DealError, Fault, Finish, Fives, FivesUnit, Points, Preset,
    Rules, Setting,
};

/// Replays a record under every reading of its unnamed ends and unwritten draws, and reports what
/// the best agree on.
///
/// A reading is better if it stays legal for longer, then if fewer claimed scores are false in it,
/// then if the remaining tiles and the claimed result are true of it, then if it has a result to
/// compare that with.
pub fn audit_round(record: &RoundRecord) -> RoundAudit {
    let best = BestReadings::of(record, MatchContext::NONE);
    let mut audit = report(record, &best);
    mend(record, &best, MatchContext::NONE, &mut audit);
    audit
}

/// Whether a fault is in what a record says was scored.
pub(in crate::dominoes) fn is_of_scores(fault: &Fault) -> bool {
    matches!(fault, Fault::WrongResult { .. } | Fault::WrongScore { .. })
}

/// The lists of settings by which known tables differ from these rules.
pub(in crate::dominoes) fn other_tables(rules: &Rules) -> Vec<Vec<Setting>> {
    let (unit, size) = (Setting::FivesUnit(FivesUnit::Five), Setting::HandSize(5));
    match rules.fives {
        None => {
            [Preset::Dominican, Preset::PuertoRican].map(|preset| preset.settings().into()).into()
        }
        Some(Fives::FiveUp) if rules.hand_size.is_none() => {
            vec![vec![unit], vec![size], vec![unit, size]]
        }
        Some(_) => vec![vec![unit], vec![Setting::FivesUnit(FivesUnit::One)]],
    }
}

/// The first list that mends, without each setting that it can do without.
pub(in crate::dominoes) fn first_to_mend(
    lists: impl IntoIterator<Item = Vec<Setting>>,
    mends: impl Fn(&[Setting]) -> bool,
) -> Vec<Setting> {
    let mut settings =
        lists.into_iter().find(|list| !list.is_empty() && mends(list)).unwrap_or_default();
    let without =
        |settings: &[Setting], index: usize| [&settings[..index], &settings[index + 1..]].concat();
    while let Some(fewer) = (0..settings.len())
        .rev()
        .map(|index| without(&settings, index))
        .find(|fewer| !fewer.is_empty() && mends(fewer))
    {
        settings = fewer;
    }
    settings
}

/// Every choice among the settings that bear on how this hand ended, the shortest first.
fn choices(record: &RoundRecord, audit: &RoundAudit, boneyard: Option<usize>) -> Vec<Vec<Setting>> {
    let mut rules = vec![Vec::from_iter(Points::ALL.iter().map(|&points| Setting::Points(points)))];
    if !matches!(audit.finish, Some(Finish::Out(_))) {
        rules.push(BlockWinner::ALL.iter().map(|&winner| Setting::BlockWinner(winner)).collect());
        rules.push(BlockTie::ALL.iter().map(|&winner| Setting::BlockTie(winner)).collect());
    } else if record.rules.fives.is_none() {
        rules.push([0, 25, 100].map(Setting::Capicua).into());
        rules.push(CapicuaKind::ALL.iter().map(|&kind| Setting::CapicuaKind(kind)).collect());
        let ends_with_blank = record
            .moves
            .iter()
            .rev()
            .find_map(|step| step.tile())
            .is_some_and(|tile| tile.pips() == 0);
        rules.extend(ends_with_blank.then(|| [0, 100].map(Setting::Chuchazo).into()));
    }
    rules.extend(
        boneyard.filter(|_| record.rules.drawing).map(|reserve| vec![Setting::Reserve(reserve)]),
    );
    let mut lists = vec![Vec::new()];
    for values in rules {
        let changes = values.into_iter().filter(|&value| record.rules.with(value) != record.rules);
        let longer: Vec<_> = changes
            .flat_map(|value| lists.iter().map(move |list| [&list[..], &[value]].concat()))
            .collect();
        lists.extend(longer);
    }
    lists.sort_by_key(Vec::len);
    lists
}

/// Fills in the settings that would make the scores of a hand true.
pub(in crate::dominoes) fn mend(
    record: &RoundRecord,
    best: &Result<BestReadings, DealError>,
    context: MatchContext,
    audit: &mut RoundAudit,
) {
    let is_deal_doubtful = record.rules.fives == Some(Fives::FiveUp)
        && matches!(best, Err(DealError::HandSize { .. }));
    if !is_deal_doubtful && !audit.faults.iter().any(is_of_scores) || record.is_only_a_result() {
        return;
    }
    // A change of rules is no help if it makes the result true but some move illegal.
    let others = |may_stay: fn(&Fault) -> bool| {
        Vec::from_iter(
            audit.faults.iter().filter(|fault| may_stay(fault) && !is_deal_doubtful).cloned(),
        )
    };
    let was_result_false = matches!(audit.faults.last(), Some(Fault::WrongResult { .. }));
    let leaves = |faults: &[Fault], settings: &[Setting]| {
        let rules = settings.iter().copied().fold(record.rules, Rules::with);
        let changed = rule_on(&RoundRecord { rules, ..record.clone() }, context);
        let is_sure = changed.is_claim_checked || !was_result_false;
        changed.faults == faults && is_sure && !matches!(changed.doubt, Some(Doubt::PastLimit(_)))
    };
    let boneyard = best.as_ref().ok().and_then(|best| best.readings[0].reading.boneyard());
    let own = if was_result_false { choices(record, audit, boneyard) } else { Vec::new() };
    let lists = [own, other_tables(&record.rules)].concat();
    let mut left = vec![others(|fault| !is_of_scores(fault))];
    left.extend(
        was_result_false.then(|| others(|fault| !matches!(fault, Fault::WrongResult { .. }))),
    );
    left.dedup();
    let mut found =
        left.iter().map(|faults| first_to_mend(lists.clone(), |settings| leaves(faults, settings)));
    audit.right_under = found.find(|settings| !settings.is_empty()).unwrap_or_default();
    if let Some(Fault::WrongResult { right_under }) = audit.faults.last_mut() {
        right_under.clone_from(&audit.right_under);
    }
}
