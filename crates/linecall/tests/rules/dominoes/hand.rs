//! Hands worked out on paper, one for each preset and option.

use linecall::dominoes::*;

use super::{hands, moves, tile, tiles};

fn played(rules: Rules, deal: &str, text: &str) -> Hand {
    let mut hand = Hand::deal(rules, &hands(deal)).unwrap();
    for next in moves(text) {
        hand.apply(next).unwrap_or_else(|why| panic!("{next:?}: {why}"));
    }
    hand
}

fn result(rules: Rules, deal: &str, text: &str) -> (Finish, Option<usize>, u32) {
    let result = played(rules, deal, text).result().unwrap();
    (result.finish, result.winner, result.points)
}

fn small(preset: Preset, size: usize) -> Rules {
    Rules::from(preset).with(Setting::HandSize(size))
}

#[test]
fn block_goes_to_whoever_is_out() {
    let deal = "00 01 11 12 22 23 33 / 44 45 46 55 56 66 34";
    let text = "0:00 1:- 0:01 1:- 0:11 1:- 0:12 1:- 0:22 1:- 0:23 1:34 0:- 1:44 0:- 1:45 0:- 1:55 0:- 1:56 0:- 1:66 0:- 1:46";
    assert_eq!(result(Rules::default(), deal, text), (Finish::Out(1), Some(1), 6));
}

#[test]
fn block_deals_five_each_to_three() {
    let deal = "66 00 01 02 03 / 11 12 13 14 15 / 22 23 24 25 33";
    assert_eq!(result(Rules::default(), deal, "0:66"), (Finish::Blocked, Some(0), 20 + 28));
}

#[test]
fn draw_goes_on_until_able_or_spent() {
    let rules = Rules::from(Preset::Draw);
    let deal = "66 06 16 26 36 46 56 / 00 01 02 03 04 05 11";
    let mut hand = played(rules, deal, "1:11");
    assert_eq!(hand.draw(0, tile("55")), Err(MoveError::DrawWithPlay(tile("16"))));
    let mut hand = played(rules, deal, "0:66");
    assert_eq!(hand.pass(1), Err(MoveError::PassWithDraw));
    assert_eq!(hand.draw(1, tile("06")), Err(MoveError::NotInBoneyard));
    assert_eq!(hand.legal_moves().len(), 14);
    for drawn in hand.boneyard().to_vec() {
        hand.draw(1, drawn).unwrap();
    }
    assert_eq!(hand.draw(1, tile("55")), Err(MoveError::BoneyardSpent));
    assert_eq!((hand.held(1).len(), hand.legal_moves()), (21, moves("1:-")));
}

#[test]
fn the_set_and_the_reserve_decide_when_drawing_stops() {
    let rules = small(Preset::Draw, 2).with(Setting::Set(Set::new(2).unwrap()));
    let deal = "22 00 / 01 11";
    assert_eq!(
        result(rules.with(Setting::Reserve(2)), deal, "0:22"),
        (Finish::Blocked, Some(0), 3)
    );
    assert_eq!(
        result(rules.with(Setting::Reserve(1)), deal, "0:22 1:+02 1:02 0:00"),
        (Finish::Out(0), Some(0), 3)
    );
    assert_eq!(played(rules, deal, "0:22").result(), None);
}

#[test]
fn partnership_under_each_way_of_counting() {
    // Seat 0 holds every blank and goes out; the others answer once each.
    let deal =
        "00 01 02 03 04 05 06 / 11 12 13 14 15 16 22 / 23 24 25 26 33 34 35 / 36 44 45 46 55 56 66";
    let text = "0:00 1:- 2:- 3:- 0:01 1:12 2:23 3:36 0:06@6 1:- 2:- 3:- 0:02 1:22 2:24 3:45 0:05@5 \
                1:- 2:- 3:- 0:03 1:13 2:- 3:- 0:04";
    let (own, others) = (7 + 8 + 6 + 7 + 8, (2 + 5 + 6 + 7) + (8 + 10 + 10 + 11 + 12));
    for (points, expected) in [
        (Points::Opponents, others),
        (Points::All, others + own),
        (Points::Difference, others - own),
    ] {
        let rules = Rules::from(Preset::Partnership).with(Setting::Points(points));
        assert_eq!(result(rules, deal, text), (Finish::Out(0), Some(0), expected));
    }
}

#[test]
fn cuban_blocks_with_every_nine_left_undealt() {
    let deal = "99 00 01 02 03 04 05 06 07 08 / 11 12 13 14 15 16 17 18 22 23 / \
                24 25 26 27 28 33 34 35 36 37 / 38 44 45 46 47 48 55 56 57 58";
    // Team 0 holds 36 + 80 pips, and team 1 holds 53 + 107.
    assert_eq!(result(Preset::Cuban.into(), deal, "0:99"), (Finish::Blocked, Some(0), 160));
}

#[test]
fn a_block_goes_to_the_team_or_to_the_lowest_hand() {
    let team = small(Preset::Partnership, 2);
    let individual = team.with(Setting::BlockWinner(BlockWinner::Individual));
    let deal = "66 01 / 02 11 / 55 45 / 03 12";
    assert_eq!(result(team, deal, "0:66"), (Finish::Blocked, Some(1), 20));
    assert_eq!(result(individual, deal, "0:66"), (Finish::Blocked, Some(0), 10));
    let difference = individual.with(Setting::Points(Points::Difference));
    assert_eq!(result(difference, deal, "0:66"), (Finish::Blocked, Some(0), 0));
    assert_eq!(
        result(individual, "66 03 / 01 02 / 55 45 / 44 34", "0:66"),
        (Finish::Blocked, None, 0)
    );
    assert_eq!(
        result(individual, "66 03 / 55 45 / 01 02 / 44 34", "0:66"),
        (Finish::Blocked, Some(0), 34)
    );
    assert_eq!(result(team, "66 05 / 01 02 / 00 12 / 11 03", "0:66"), (Finish::Blocked, None, 0));
}

#[test]
fn the_highest_double_or_the_heaviest_tile_opens() {
    let rules = small(Preset::Block, 2).with(Setting::Opener(Opener::HighestDouble));
    for (deal, seat, lead) in
        [("56 00 / 11 01", 1, "11"), ("36 01 / 45 02", 0, "36"), ("06 01 / 45 02", 1, "45")]
    {
        let mut hand = played(rules, deal, "");
        assert_eq!(
            (hand.turn(), hand.legal_moves()),
            (Some(seat), moves(&format!("{seat}:{lead}")))
        );
        let wrong = Err(MoveError::WrongOpener { seat, tile: tile(lead) });
        assert_eq!(hand.play(1 - seat, tile(lead), None), wrong);
        assert_eq!(hand.play(seat, hand.held(seat)[1], None), wrong);
        assert_eq!(hand.play(seat, tile(lead), None), Ok(()));
    }
    let anyone = played(small(Preset::Block, 1), "56 / 11", "");
    assert_eq!((anyone.turn(), anyone.legal_moves()), (None, moves("0:56 1:11")));
}

#[test]
fn a_refused_move_names_its_rule_and_changes_nothing() {
    let rules = small(Preset::Block, 4);
    let before = played(rules, "12 13 55 33 / 23 00 44 14", "0:12 1:23");
    assert_eq!(before.legal_moves(), moves("0:13@1 0:13@3 0:33@3"));
    assert_eq!(
        (before.train().open_ends(), before.rules(), before.held(2)),
        (vec![[1, 3]], rules, &[][..])
    );
    for (text, why, code) in [
        ("1:14", MoveError::OutOfTurn(0), "out_of_turn"),
        ("2:14", MoveError::NoSuchSeat, "out_of_turn"),
        ("0:14", MoveError::NotInHand, "not_in_hand"),
        ("0:55", MoveError::NoMatch, "no_match"),
        ("0:33@1", MoveError::NoMatch, "no_match"),
        ("0:13", MoveError::EndNotNamed, "end_not_named"),
        ("0:-", MoveError::PassWithPlay(tile("13")), "illegal_pass"),
        ("0:+66", MoveError::NoDrawing, "illegal_draw"),
    ] {
        let mut hand = before.clone();
        assert_eq!((hand.apply(moves(text)[0]), why.code(), &hand), (Err(why), code, &before));
    }
    let mut over = played(small(Preset::Block, 1), "56 / 55", "0:56");
    assert_eq!(
        (over.turn(), over.legal_moves(), over.pass(1)),
        (None, vec![], Err(MoveError::HandOver))
    );
}

#[test]
fn bad_deals_are_refused() {
    let error = |rules, deal| Hand::deal(rules, &hands(deal)).unwrap_err();
    let one_each = small(Preset::Block, 1);
    assert_eq!(error(one_each, "00"), DealError::Players(1));
    assert_eq!(error(one_each, "00 / 01 / 02 / 03 / 04"), DealError::Players(5));
    assert_eq!(error(small(Preset::Cuban, 1), "00 / 01"), DealError::Players(2));
    assert_eq!(
        error(one_each, "00 / 01 02"),
        DealError::HandSize { seat: 1, found: 2, expected: 1 }
    );
    assert_eq!(error(small(Preset::Block, 0), "/"), DealError::NoTiles);
    assert_eq!(error(one_each, "00 / 07"), DealError::OutsideSet(tile("07")));
    assert_eq!(error(one_each, "01 / 10"), DealError::Repeated(tiles("01")[0]));
}

#[test]
fn settings_have_names() {
    assert_eq!(" Highest_Double".parse(), Ok(Opener::HighestDouble));
    let error = "most".parse::<Points>().unwrap_err();
    assert_eq!(error.to_string(), r#""most" is not one of opponents, all, difference"#);
    assert_eq!(Setting::Set(Set::DOUBLE_NINE).to_string(), "set 9");
    assert_eq!(
        Setting::BlockWinner(BlockWinner::Individual).to_string(),
        "block-winner individual"
    );
}

#[test]
fn undo_leaves_the_hand_as_it_was() {
    let (rules, deal) = (small(Preset::Draw, 2), "66 12 / 00 03");
    let text = ["0:66", "1:+61", "1:61", "0:12"];
    let mut hand = played(rules, deal, &text.join(" "));
    for length in (0..text.len()).rev() {
        assert_eq!(hand.undo().map(|last| last.seat), Some(moves(text[length])[0].seat));
        let before = played(rules, deal, &text[..length].join(" "));
        assert_eq!((hand.legal_moves(), hand.result()), (before.legal_moves(), None));
    }
    assert_eq!(hand.undo(), None);
}

#[test]
fn capicua_is_a_last_tile_that_is_no_double_and_fits_both_ends() {
    let rules = small(Preset::Block, 2).with(Setting::Capicua(25));
    for (last, points) in [("13", 25 + 4), ("35", 4), ("33", 4)] {
        let hand = played(rules, &format!("12 {last} / 23 04"), &format!("0:12 1:23 0:{last}@3"));
        assert_eq!((hand.players(), hand.result().unwrap().points), (2, points), "{last}");
    }
    let rules = small(Preset::Block, 3).with(Setting::Capicua(25));
    assert_eq!(result(rules, "12 13 11 / 23 45 46", "0:12 1:23 0:13@3 1:- 0:11").2, 9 + 10);
}

#[test]
fn the_train_is_the_same_whenever_it_is_first_asked_for() {
    let (rules, deal) = (small(Preset::Block, 4), "12 13 55 33 / 23 00 44 14");
    let text = "0:12@2 1:23 0:13@3 1:14";
    let mut watched = played(rules, deal, "");
    for next in moves(text) {
        watched.train();
        watched.apply(next).unwrap();
    }
    let unwatched = played(rules, deal, text);
    assert_eq!(watched, unwatched);
    assert_eq!(watched.train(), unwatched.train());
    for (laid, next) in moves(text).into_iter().enumerate().rev() {
        assert_eq!(watched.undo(), Some(next));
        assert_eq!(watched.train().layout().len(), laid);
    }
}
