//! Kaggle's episodes, written as small as they can be. The Python tests use the real package's.

use serde_json::{Value, json};

use crate::reading::*;

/// Two in a row on 2×3: player 1 plays column 0 twice, and player 2 column 2.
pub(crate) fn episode() -> Value {
    let step = |board: [u8; 6], actions: [u8; 2], statuses: [&str; 2], rewards: [i8; 2]| {
        json!([
            {"action": actions[0], "status": statuses[0], "reward": rewards[0], "observation": {"board": board}},
            {"action": actions[1], "status": statuses[1], "reward": rewards[1], "observation": {}},
        ])
    };
    json!({
        "name": "connectx",
        "configuration": {"rows": 2, "columns": 3, "inarow": 2, "episodeSteps": 1000},
        "specification": {"reward": {"enum": [-1, 0, 1]}},
        "rewards": [1, -1],
        "steps": [
            step([0, 0, 0, 0, 0, 0], [0, 0], ["ACTIVE", "INACTIVE"], [0, 0]),
            step([0, 0, 0, 1, 0, 0], [0, 1], ["INACTIVE", "ACTIVE"], [0, 0]),
            step([0, 0, 0, 1, 0, 2], [1, 2], ["ACTIVE", "INACTIVE"], [0, 0]),
            step([1, 0, 0, 1, 0, 2], [0, 1], ["DONE", "DONE"], [1, -1]),
        ],
    })
}

fn audit_after(change: impl FnOnce(&mut Value)) -> String {
    let mut episode = episode();
    change(&mut episode);
    let compact = audits(episode.to_string());
    assert_eq!(compact.len(), audits(format!("{episode:#}")).len());
    compact.join("; ")
}

fn reward(episode: &mut Value, rewards: Value) {
    let last = episode["steps"].as_array().unwrap().len() - 1;
    for agent in 0..2 {
        episode["steps"][last][agent]["reward"] = rewards[agent].clone();
    }
    episode["rewards"] = rewards;
}

#[test]
fn the_idle_agent_s_action_is_no_move() {
    assert_eq!(audit_after(|_| {}), "line 1 3");
}

#[test]
fn the_reward_scale_comes_from_the_specification() {
    let old_scale = |rewards| {
        audit_after(|episode| {
            episode["specification"]["reward"]["enum"] = json!([0, 0.5, 1]);
            reward(episode, rewards);
        })
    };
    assert_eq!(old_scale(json!([1, 0])), "line 1 3");
    assert_eq!(old_scale(json!([0.5, 0.5])), "line 1 3 wrong_result@null");
    assert_eq!(audit_after(|episode| reward(episode, json!([1, 0]))), "line 1 3 wrong_result@null");
}

#[test]
fn tampering_is_found() {
    assert_eq!(
        audit_after(|episode| reward(episode, json!([-1, 1]))),
        "line 1 3 wrong_result@null"
    );
    assert_eq!(
        audit_after(|episode| episode["rewards"] = json!([-1, 1])),
        "line 1 3 wrong_result@null"
    );
    let moved = audit_after(|episode| {
        episode["steps"][2][0]["observation"]["board"] = json!([0, 0, 0, 1, 2, 0])
    });
    assert_eq!(moved, "line 1 3 wrong_board@1");
}

#[test]
fn a_timeout_is_a_forfeit_and_no_draw() {
    let timed_out = audit_after(|episode| {
        episode["steps"].as_array_mut().unwrap().truncate(3);
        episode["steps"][2] = json!([
            {"action": 0, "status": "DONE", "observation": {"board": [0, 0, 0, 1, 0, 0]}},
            {"action": null, "status": "TIMEOUT"},
        ]);
        reward(episode, json!([0, null]));
    });
    assert_eq!(timed_out, "forfeit 1 1");
}

#[test]
fn an_episode_of_another_game_is_refused() {
    assert_eq!(audit_after(|episode| episode["name"] = json!("halite")), "not_records@1");
}

#[test]
fn the_statuses_at_the_top_must_be_those_of_the_last_step() {
    assert_eq!(audit_after(|episode| episode["statuses"] = json!(["DONE", "DONE"])), "line 1 3");
    let altered = audit_after(|episode| episode["statuses"] = json!(["DONE", "ERROR"]));
    assert_eq!(altered, "line 1 3 wrong_result@null");
}

#[test]
fn a_turn_taken_twice_is_a_fault() {
    let twice = audit_after(|episode| {
        (episode["steps"][1][0]["status"], episode["steps"][1][1]["status"]) =
            (json!("ACTIVE"), json!("INACTIVE"));
    });
    assert_eq!(twice, "unfinished null 1 out_of_turn@1 wrong_result@null");
}

#[test]
fn pieces_on_the_first_board_are_a_start_only_if_they_stay() {
    let from_a_position =
        audit_after(|episode| drop(episode["steps"].as_array_mut().unwrap().remove(0)));
    assert_eq!(from_a_position, "line 1 2");
    let altered =
        audit_after(|episode| episode["steps"][0][0]["observation"]["board"][4] = json!(1));
    assert_eq!(altered, "line 1 3 wrong_board@null");
}
