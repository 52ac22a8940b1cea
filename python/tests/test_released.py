"""What earlier releases wrote, in `released/`. Those files must never be written anew.

A pickle has values, each with what its `repr`, `str` and `to_dict` then gave. The folder `0.2.0`
has small inputs, and the reports, converted records and book that the command made of them.
The reports of 0.1.0 are among the command's Rust tests.
"""

import csv
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet
import pytest
from linecall import LinecallError

RELEASED = Path(__file__).parent / "released"
FILES = RELEASED / "0.2.0"
PICKLES = {
    release: pickle.loads((RELEASED / f"{release}.pickle").read_bytes())
    for release in ("0.1.0", "0.2.0")
}
FORMS = ["jsonl", "csv", "parquet"]
CALLS = [
    *(("connect", verb) for verb in ("judge", "audit", "reconstruct", "solve", "review")),
    *(("dominoes", verb) for verb in ("judge", "audit", "reconstruct")),
]
# These are text for people, which may be reworded.
WORDS = {"explanation", "reason", "message", "error_message"}


@pytest.mark.parametrize(("value", "shown"), [*PICKLES["0.1.0"], *PICKLES["0.2.0"]])
def test_a_stored_value_opens_whole(value, shown):
    for copy in (value, pickle.loads(pickle.dumps(value))):
        found = {"repr": repr(copy), "str": str(copy), "ok": getattr(copy, "ok", None)}
        found["fields"] = vars(copy) if isinstance(copy, LinecallError) else None
        found["dict"] = copy.to_dict() if hasattr(copy, "to_dict") else None
        # A match's record has since gained the order of each boneyard.
        for hand in (found["dict"] or {}).get("rounds") or []:
            hand.pop("boneyard", None)
        assert found == shown


def test_every_kind_is_stored():
    first, second = ({type(value).__name__ for value, _ in stored} for stored in PICKLES.values())
    assert first >= {"Verdict", "Audit", "Reconstruction", "Unreadable", "Game", "Train", "Hand"}
    assert second >= first | {"Solution", "Review", "Record", "Solver", "Round", "Match"}


def rows(path):
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines))


def holds(today, stored, name=None):
    """Whether all that was stored is in today's value, which may have more fields."""
    if isinstance(stored, dict) and isinstance(today, dict):
        return all(key in today and holds(today[key], stored[key], key) for key in stored)
    if isinstance(stored, list) and isinstance(today, list):
        return len(today) == len(stored) and all(map(holds, today, stored))
    if name in WORDS and stored:
        return isinstance(today, str) and today != ""
    return type(today) is type(stored) and today == stored


def extends(today, stored):
    """Whether a type of Arrow's is a stored one, but for more fields at the end of its structs."""
    if pyarrow.types.is_struct(stored):
        pairs = zip(today, stored, strict=False)
        kept = [new.name == old.name and extends(new.type, old.type) for new, old in pairs]
        return kept == [True] * len(stored)
    if pyarrow.types.is_large_list(stored):
        return today.id == stored.id and extends(today.value_type, stored.value_type)
    return today == stored


def check_written_again(game, verb, stored, folder):
    """Runs the call that wrote a stored file, over a copy of it."""
    output = folder / stored.name
    shutil.copyfile(stored, output)
    before = output.stat()
    call = [sys.executable, "-m", "linecall", game, verb, f"{game}.jsonl", "--output", output]
    call += ["--force"] * (verb == "convert")
    done = subprocess.run(call, cwd=FILES, capture_output=True, encoding="utf-8", check=False)
    assert output.stat().st_ino != before.st_ino, done.stderr
    for today, then in zip(rows(output), rows(stored), strict=True):
        assert holds(today, then), (today, then)
        if stored.suffix == ".csv":
            assert list(today)[: len(then)] == list(then)
    if stored.suffix == ".parquet":
        today = pyarrow.parquet.read_schema(output)
        for old in pyarrow.parquet.read_schema(stored):
            assert extends(today.field(old.name).type, old.type), old


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("game", "verb"), CALLS)
def test_a_report_keeps_every_field(game, verb, form, tmp_path):
    check_written_again(game, verb, FILES / f"{game}-{verb}.report.{form}", tmp_path)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("game", ["connect", "dominoes"])
def test_convert_keeps_every_field(game, form, tmp_path):
    check_written_again(game, "convert", FILES / f"{game}.converted.{form}", tmp_path)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("game", "verb"), CALLS)
def test_converted_records_get_the_verdicts_of_their_source(game, verb, form, command):
    found = {line["id"]: line for line in command(game, verb, FILES / f"{game}.converted.{form}")}
    stored = [line for line in rows(FILES / f"{game}-{verb}.report.jsonl") if "error" not in line]
    assert stored
    for line in stored:
        # A converted record has a place and symbols of its own.
        for name in "source", "record", "source_line", "symbols":
            line.pop(name, None)
        assert holds(found[line["id"]], line), (found[line["id"]], line)


def test_a_book_gives_its_scores_with_no_search():
    positions, book = FILES / "positions.jsonl", FILES / "5x4.book"
    assert book.read_bytes().startswith(b"linecall book 1\n")

    def scores(*flags):
        call = [sys.executable, "-m", "linecall", "connect", "solve", positions, "--to=code"]
        return subprocess.run([*call, *flags], capture_output=True, check=False).stdout.split()

    assert scores("--budget=1") == [b"?"] * 4
    assert scores("--budget=1", "--book", book) == scores() == [b"0", b"1", b"0", b"0"]
