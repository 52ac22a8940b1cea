"""Real records and real output, against the published schemas."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from linecall import connect, dominoes

ROOT = Path(__file__).parents[2]
RECORD, REPORT = (
    json.loads((ROOT / f"docs/schema/{name}.schema.json").read_text())
    for name in ("record", "report")
)


def examples(name):
    return [json.loads(line) for line in (ROOT / "examples" / name).read_text().splitlines()]


GAMES = [
    *examples("games.jsonl"),
    connect.Game().to_dict(),
    {"board": ["+++", "+1+", "212"], "x": 3, "note": "unknown keys are ignored"},
    {"board": [[2, 2], [1, 1]], "x": 2, "winner": 0, "first": 2},
    {"board": [1, 0, 2, 0], "rows": 2, "columns": 2, "symbols": [0, 1, 2], "winner": None},
    {"board": "x.o/...", "bottom_first": True},
    {"board": "1+1", "gravity": False},
    {"moves": "12121212", "base": 1},
    {"moves": [0, 9], "forfeit": True},
    {"moves": [0], "board": [[2]]},
]
TILES = [
    {"tiles": [1, 2, 31, 12]},
    {"tiles": ["12-1", [1, 12]], "set": 12},
    {"tiles": "12 34", "ring": True, "start": 1, "allow_repeats": True},
    {"tiles": [1, 2, 3]},
]
HANDS = [
    *examples("hands.jsonl"),
    {"rules": "cuban", "hands": [], "moves": [{"player": 0, "tile": 99}]},
    {
        "rules": {"preset": "draw", "hand_size": 1},
        "hands": [[66], [45]],
        "moves": [{"player": 0, "tile": [6, 6]}, {"player": 1, "draw": "5-5"}],
        "result": {"winner": None},
    },
    {"rules": "five-up", "moves": [{"player": "A", "tile": 55, "score": 5}]},
]
MATCH = {"target": 5, "rounds": HANDS[-1:], "rules": "five-up", "result": {"totals": [0, 0]}}


def converted(name):
    record = next(dominoes.convert_files(ROOT / "examples" / name))
    return {name: value for name, value in record.items() if value is not None}


CLUB, DEAL = converted("evening.txt"), converted("deal.txt")


def test_the_schemas_are_schemas():
    Draft202012Validator.check_schema(RECORD)
    Draft202012Validator.check_schema(REPORT)


@pytest.mark.parametrize(
    ("call", "records"),
    [
        ("connect judge", GAMES),
        ("connect audit", GAMES),
        ("connect reconstruct", GAMES),
        ("connect reconstruct --first either --budget 1", GAMES),
        ("connect solve --first either --all --budget 1000", [*GAMES[:5], {"moves": "4455 0"}]),
        ("connect review --budget 1000", GAMES),
        ("connect grade greedy --budget 1000", [{"moves": [3], "given_moves": 1}, {"moves": []}]),
        ("dominoes judge", TILES + [hand for hand in HANDS if "five" not in str(hand)]),
        ("dominoes audit", [*HANDS, MATCH, CLUB]),
        ("dominoes solve --all", [DEAL]),
        ("dominoes deduce", [DEAL]),
        ("dominoes review --samples 2", [DEAL, MATCH]),
        ("dominoes reconstruct", TILES + HANDS),
        ("dominoes reconstruct --longest", TILES + HANDS),
    ],
)
def test_records_and_their_reports_conform(call, records, command):
    for record in records:
        Draft202012Validator(RECORD).validate(record)
    *verdicts, error = command(*call.split(), text="\n".join(map(json.dumps, [*records, {}])))
    assert len(verdicts) == len(records)
    verb = "_".join(call.split()[:2]).replace("dominoes_review", "dominoes_audit")
    kinds = [verb] * len(verdicts) + ["unreadable"]
    for line, kind in zip([*verdicts, error], kinds, strict=True):
        Draft202012Validator(REPORT).validate(line)
        assert set(line) <= {"source", "record", *REPORT["$defs"][kind]["properties"]}
        last = list(line)[-1]
        assert not Draft202012Validator(REPORT).is_valid({**line, last: {"wrong": 1}})


@pytest.mark.parametrize(
    ("verb", "record"),
    [
        (connect.audit, {"winner": 1}),
        (connect.audit, {"moves": [1], "winner": 3}),
        (connect.audit, {"moves": [1], "rows": 1025}),
        (dominoes.judge, {"tiles": [1210]}),
        (dominoes.audit, {"hands": [], "moves": [{"player": 0, "tile": 1, "pass": True}]}),
        (dominoes.audit, {"hands": [], "moves": [], "rules": "chess"}),
    ],
)
def test_the_schema_refuses_what_the_reader_does(verb, record):
    assert not Draft202012Validator(RECORD).is_valid(record)
    with pytest.raises(ValueError):
        verb(record)
