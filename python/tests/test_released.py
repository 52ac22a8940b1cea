"""Pickles that release 0.1.0 wrote, each with what its `repr`, `str` and `to_dict` then gave."""

import pickle
from pathlib import Path

import pytest
from linecall import LinecallError

STORED = pickle.loads((Path(__file__).parent / "released/0.1.0.pickle").read_bytes())


@pytest.mark.parametrize(("value", "shown"), STORED)
def test_a_stored_value_opens_whole(value, shown):
    for copy in (value, pickle.loads(pickle.dumps(value))):
        found = {"repr": repr(copy), "str": str(copy), "ok": getattr(copy, "ok", None)}
        found["fields"] = vars(copy) if isinstance(copy, LinecallError) else None
        found["dict"] = copy.to_dict() if hasattr(copy, "to_dict") else None
        assert found == shown


def test_every_kind_is_stored():
    kinds = {type(value).__name__ for value, _ in STORED}
    assert kinds >= {"Verdict", "Audit", "Reconstruction", "Unreadable", "Game", "Train", "Hand"}
