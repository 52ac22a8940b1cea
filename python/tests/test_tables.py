"""Tables in memory, and reports as tables."""

import pickle
import sqlite3
import subprocess
import sys

import duckdb
import numpy as np
import pandas
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from games import data_set, expected, found, padded
from linecall import ReadError, connect, dominoes

COLUMNS, BOARDS, TRUTH = data_set(150)
EXPECTED = expected(COLUMNS, TRUTH)


def rows(table):
    return pa.table(table).to_pylist()


@pytest.mark.parametrize(
    "make",
    [
        dict,
        pandas.DataFrame,
        polars.DataFrame,
        pa.table,
        lambda columns: duckdb.from_arrow(pa.table(columns)),
        lambda columns: pa.table(columns).to_pylist(),
        lambda columns: pa.table(columns).to_reader(max_chunksize=3),
        lambda columns: polars.DataFrame(columns).cast({"id": polars.Categorical}),
        lambda columns: polars.DataFrame(columns).with_columns(note=None, tags=[]),
        lambda columns: pandas.DataFrame({**columns, "note": [object()] * 150}),
    ],
)
def test_each_kind_of_table(make):
    assert found(rows(connect.audit_table(make(COLUMNS)))) == EXPECTED


@pytest.mark.parametrize(
    "games",
    [
        COLUMNS["moves"],
        pandas.Series(COLUMNS["moves"]),
        polars.Series(COLUMNS["moves"]),
        pa.array(COLUMNS["moves"]),
        np.array(padded(COLUMNS["moves"])),
        np.array(COLUMNS["moves"], object),
    ],
)
def test_games_with_no_fields(games):
    assert polars.DataFrame(connect.audit_table(games))["winner"].fill_null(0).to_list() == TRUTH


def test_one_row_for_each_row():
    games = ["4455667", None, "", "4?", "# 4", "1111111"]
    for data in games, polars.DataFrame({"moves": games}), pandas.DataFrame({"moves": games}):
        report = polars.DataFrame(connect.audit_table(data))
        assert report["record"].to_list() == [1, 2, 3, 4, 5, 6]
        assert report["moves"].to_list() == [7, None, 0, None, None, 6]
        assert report["ok"].to_list() == [True, False, True, False, False, False]
        assert report["error"].is_null().to_list() == [True, False, True, False, False, True]
    for nothing in [], polars.DataFrame(COLUMNS).clear(), np.empty((0, 42)):
        assert polars.DataFrame(connect.audit_table(nothing)).schema == report.schema
    assert len(connect.audit_table(["44"] * 70_000, threads=2)) == 70_000


def test_a_table_that_cannot_be_read_raises():
    with pytest.raises(ReadError, match='"moves": "history"'):
        connect.audit_table(polars.DataFrame({"history": COLUMNS["moves"]}))
    with pytest.raises(TypeError, match="_files"):
        connect.audit_table("games.parquet")


def test_the_result_goes_to_each_library():
    report = connect.audit_table(COLUMNS)
    assert duckdb.sql("select count(*) from report where not ok").fetchall() == [(15,)]
    assert report.to_pandas()["winner"].dtype == "Int64"
    assert len(connect.audit_table(COLUMNS, only="clean")) == 135


def test_a_table_pickles():
    report = pickle.loads(pickle.dumps(connect.audit_table(COLUMNS)))
    assert found(rows(report)) == EXPECTED
    empty = pickle.loads(pickle.dumps(connect.audit_table([])))
    assert len(empty) == 0 and pa.table(empty).schema == pa.table(report).schema


@pytest.mark.parametrize("threads", [1, 3])
def test_a_stream_is_pulled_on_the_callers_thread(threads):
    database = sqlite3.connect(":memory:")
    database.execute("create table games (moves text)")
    database.executemany("insert into games values (?)", [["4455667"], ["14455667"]] * 15_000)
    cursor = database.execute("select moves from games")
    batches = (
        pa.record_batch({"moves": [moves for (moves,) in some]})
        for some in iter(lambda: cursor.fetchmany(70), [])
    )
    reader = pa.RecordBatchReader.from_batches(pa.schema({"moves": pa.string()}), batches)
    report = pa.table(connect.audit_table(reader, threads=threads))
    assert report["winner"].to_pylist() == [1, 2] * 15_000


@pytest.mark.parametrize(
    ("error", "raised"), [(OSError, ReadError), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_stream_that_fails_gives_no_short_table(error, raised):
    batch = pa.record_batch({"moves": ["44"] * 200})

    def batches():
        yield batch
        raise error

    with pytest.raises(raised):
        connect.audit_table(pa.RecordBatchReader.from_batches(batch.schema, batches()))


HAND = {
    "hand_size": 1,
    "hands": [["6-6"], ["1-2"]],
    "moves": [{"player": 0, "tile": "6-6"}],
    "result": {"winner": 0, "points": 4},
}
VERBS = [
    *((connect, verb, "games.jsonl") for verb in ["judge", "audit", "reconstruct", "solve"]),
    (connect, "review", "games.jsonl"),
    *((dominoes, verb, "hands.jsonl") for verb in ["judge", "audit", "reconstruct"]),
]


@pytest.mark.parametrize(("game", "verb", "name"), VERBS)
def test_typed_reports_equal_json_lines(game, verb, name, tmp_path, command, request):
    source = tmp_path / name
    source.write_text((request.config.rootpath / "examples" / name).read_text() + '{"id": 5}\n')
    call = [game.__name__.split(".")[1], verb, source]
    lines = command(*call)
    output = ["--output", tmp_path / "report.parquet"]
    assert subprocess.run([sys.executable, "-m", "linecall", *call, *output]).returncode == 2
    results = getattr(game, f"{verb}_files")(source)
    for table in pq.read_table(output[1]).to_pylist(), polars.DataFrame(results).to_dicts():
        # A column has one type, so there the fault of a single hand has a round too.
        for fault in (fault for row in table for fault in row.get("faults") or []):
            assert fault.pop("round", None) is None
        assert [
            {key: row[key] for key in line} for row, line in zip(table, lines, strict=True)
        ] == lines
        assert table[-1]["error"]["code"] == "missing_field"


def test_a_list_of_verdicts_and_errors_loads_into_polars(tmp_path):
    (tmp_path / "games.txt").write_text("4x\n4455667\n11111111\n44\n4?\n")
    results = list(connect.audit_files(tmp_path))
    for listed in results, [result.to_dict() for result in results]:
        frame = polars.DataFrame(listed)
        assert frame["moves"].to_list() == [None, 7, 6, 2, None]
        assert frame["error"].is_null().sum() == 3


def test_convert():
    record = connect.convert({"id": 7, "moves": "4455667", "winner": "1-0"})
    assert (record.id, record["moves"], record["winner"]) == ("7", [3, 3, 4, 4, 5, 5, 6], 1)
    assert connect.audit(record).checked == ["moves", "result"]
    clean = connect.convert_table(COLUMNS, only="clean")
    assert found(rows(connect.audit_table(clean))) == [game for game in EXPECTED if not game[3]]
    assert dominoes.audit(dominoes.convert(HAND)).faults == [("wrong_result", None)]
    [audit] = rows(dominoes.audit_table(dominoes.convert_table([HAND])))
    assert audit["points"] == 3 and not audit["ok"]
