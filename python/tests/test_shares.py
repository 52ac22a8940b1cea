"""The interval for a player's share of the points."""

import itertools
import json
import math
import random
import subprocess
import sys

import pytest
from linecall import connect
from scipy import stats


def report(seat, points, game, opening=None):
    """A game in which Ann, as player 1 or 2, got these points."""
    return {
        "players": ["Ann", "Bo"] if seat == 1 else ["Bo", "Ann"],
        "ending": "draw" if points == 0.5 else "line",
        "winner": {1: seat, 0.5: None, 0: 3 - seat}[points],
        "game_key": game,
        "opening_key": opening,
    }


def ann(reports):
    row = next(row for row in connect.standings(reports) if row["player"] == "Ann")
    return row["distinct"], row["share_low"], row["share_high"]


@pytest.mark.parametrize(("wins", "games"), [(0, 5), (7, 10), (20, 20), (130, 200)])
def test_single_games_get_agresti_and_coull_s_interval(wins, games):
    _, *found = ann(report(1, int(game < wins), game) for game in range(games))
    # It has the centre of Wilson's interval, and the width of Wald's at that centre.
    wilson = stats.binomtest(wins, games).proportion_ci(method="wilson")
    centre, z = (wilson.low + wilson.high) / 2, stats.norm.ppf(0.975)
    margin = z * math.sqrt(centre * (1 - centre) / (games + z * z))
    assert found == pytest.approx([max(centre - margin, 0), min(centre + margin, 1)])


def test_repeats_count_once_and_a_pair_as_one_sample():
    singles = [report(1, 1, game) for game in range(6)]
    pairs = [report(seat, 1, game, game) for game in range(6) for seat in (1, 2)]
    assert ann(singles * 50) == ann(singles)
    assert ann(pairs * 50) == (12, *ann(singles)[1:])


@pytest.mark.parametrize(
    ("pairs", "edges", "draws"),
    [
        (10, [0.5], 0.0),
        (10, [0.9, 0.95], 0.1),
        (30, [0.05, 0.95], 0.0),
        (100, [0.3, 0.6, 0.9], 0.3),
    ],
)
def test_the_interval_covers_the_truth_about_95_times_in_100(pairs, edges, draws):
    """Each opening suits Ann to its own degree, which makes its two games alike."""
    rng, keys = random.Random(1), itertools.count()
    truth = draws / 2 + (1 - draws) * sum(edges) / len(edges)

    def covers():
        reports = []
        for opening in range(pairs):
            edge = rng.choice(edges)
            for seat in (1, 2):
                points = 0.5 if rng.random() < draws else int(rng.random() < edge)
                reports.append(report(seat, points, next(keys), opening))
        _, low, high = ann(reports)
        return low <= truth <= high

    assert 0.93 <= sum(covers() for _ in range(1000)) / 1000 <= 0.995


@pytest.mark.parametrize("verb", ["audit", "review"])
def test_the_command_says_whether_one_is_shown_to_be_better(verb):
    def summary(columns):
        game = {"rows": 4, "columns": 10, "players": ["Ann", "Bo"]}
        lines = [json.dumps({**game, "moves": [n, 9] * 3 + [n]}) for n in columns]
        call = [sys.executable, "-m", "linecall", "connect", verb, "--to", "summary"]
        call += ["--budget", "0"] * (verb == "review")
        return subprocess.check_output(call, input="\n".join(lines), text=True)

    assert "Ann is shown to be better than Bo." in summary(range(9))
    assert "Neither player is shown to be better." in summary([0] * 9)
