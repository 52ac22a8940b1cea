import functools
import json
import pickle
import random

import pandas
import polars
import pytest
from bitbully import BitBully, Board
from games import play
from linecall import connect

NAMES = ["draw", "first", "second"]


@functools.cache
def value_after(peer, moves):
    board = Board(list(moves))
    if board.has_win():
        return NAMES[2 - len(moves) % 2]
    score = 0 if len(moves) == 42 else peer.mtdf(board) * (-1) ** len(moves)
    return NAMES[(score > 0) - (score < 0)]


def test_values_and_blunders_agree_with_bitbully():
    rng, peer, solver = random.Random(14), BitBully(opening_book="12-ply-dist"), connect.Solver()

    def better(moves, value):
        columns = (column for column in (3, 2, 4, 1, 5, 0, 6) if moves.count(column) < 6)
        return next(column for column in columns if value_after(peer, (*moves, column)) == value)

    for _ in range(300):
        moves, _, won = play(rng)
        values = [value_after(peer, tuple(moves[:ply])) for ply in range(len(moves))]
        values.append(NAMES[won])
        review = solver.review(moves)
        assert review.values == values
        assert review.blunders == [
            (ply, 1 + ply % 2, values[ply], values[ply + 1], better(moves[:ply], values[ply]))
            for ply in range(len(moves))
            if values[ply] != values[ply + 1]
        ]


# In 4455 player 1 wins by force. After 445566 it needs only column 3 or 7.
GAMES = [
    {"moves": "4455667", "players": ["a", "b"]},
    {"moves": "44556611", "players": ["a", "b"], "forfeit": "timeout"},
    {"moves": "4", "players": ["b", "a"], "forfeit": "error"},
    {"moves": "12", "players": ["c", "a"], "rows": 1, "columns": 2},
]


def test_adjudication_and_misses():
    reviews = [connect.review(game) for game in GAMES]
    assert [review.adjudication for review in reviews] == [None, "first", "first", None]
    assert (reviews[1].missed_wins, reviews[1].winner) == ([6], 2)
    assert connect.review("1212124").missed_blocks == [5]
    assert connect.review({"board": "+++/+++/11+", "first": 1}).values == [None]
    assert pickle.loads(pickle.dumps(reviews[1])).values == reviews[1]["values"]
    assert (
        pandas.DataFrame(reviews)["values"][2] == polars.DataFrame(reviews)["values"][2].to_list()
    )


def test_standings_and_cross_table(tmp_path):
    (tmp_path / "games.jsonl").write_text("\n".join([*map(json.dumps, GAMES), "{}"]))
    reviews = list(connect.review_files(tmp_path))
    b, a, c = connect.standings(reviews)
    assert [(row["player"], row["points"]) for row in (b, a, c)] == [
        ("b", 2),
        ("a", 1.5),
        ("c", 0.5),
    ]
    assert (a["wins_first"], a["losses_first"], a["draws_second"], a["losses_second"]) == (
        1,
        1,
        1,
        1,
    )
    assert (a["forfeits_timeout"], a["forfeits_error"], a["missed_wins"]) == (1, 1, 1)
    for row in a, b:
        own = [
            blunder
            for review in reviews[:4]
            for blunder in review.blunders
            if review.players[blunder.player - 1] == row["player"]
        ]
        assert row["kept"] == pytest.approx(1 - len(own) / row["decided_moves"])
    # Its two moves after 445, which draws, and its opening. Elsewhere it was lost already.
    assert b["decided_moves"] == 3
    meetings = [tuple(row.values()) for row in connect.cross_table(reviews)]
    assert meetings[:2] == [("a", "b", 1, 1, 0, 2), ("a", "c", 0.5, 0, 1, 0)]
    assert "kept" not in connect.standings(connect.audit_files(tmp_path))[0]


def test_svg_marks_the_last_move_and_can_number_the_pieces():
    audit = connect.audit("4455661122")
    assert audit.to_svg().count('width="38"') == 1 and ">10<" not in audit.to_svg()
    assert ">10<" in audit.to_svg(numbers=True)
