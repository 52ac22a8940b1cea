"""Files that pandas, Polars, PyArrow, DuckDB and openpyxl really wrote."""

import datetime
import gzip
import random

import duckdb
import numpy
import openpyxl
import pandas
import polars
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
from games import data_set, expected, found, padded
from linecall import ReadError, connect

COLUMNS, BOARDS, TRUTH = data_set(330)
EXPECTED = expected(COLUMNS, TRUTH)
TABLE = pa.table(COLUMNS)
STRINGS = ["".join(str(column + 1) for column in moves) for moves in COLUMNS["moves"]]


def audit(path, **options):
    return found(connect.audit_files(path, **options))


def write_stream(path):
    with pa.ipc.new_stream(str(path), TABLE.schema) as writer:
        writer.write_table(TABLE, max_chunksize=7)


WRITERS = {
    "pandas": lambda path: pandas.DataFrame(COLUMNS, index=range(5, 665, 2)).to_parquet(path),
    "pandas feather": lambda path: pandas.DataFrame(COLUMNS).to_feather(path),
    "polars": lambda path: polars.DataFrame(COLUMNS).write_parquet(path),
    "polars lz4": lambda path: polars.DataFrame(COLUMNS).write_parquet(path, compression="lz4"),
    "polars ipc": lambda path: polars.DataFrame(COLUMNS).write_ipc(path, compression="zstd"),
    "polars stream": lambda path: polars.DataFrame(COLUMNS).write_ipc_stream(path),
    "duckdb": lambda path: duckdb.from_arrow(TABLE).write_parquet(str(path)),
    # Hugging Face's data sets are such streams.
    "stream": write_stream,
    **{
        codec: lambda path, codec=codec: pq.write_table(TABLE, path, 64, compression=codec)
        for codec in ["none", "snappy", "zstd", "gzip", "lz4"]
    },
}


@pytest.mark.parametrize("writer", WRITERS)
def test_each_writer_and_codec(writer, tmp_path):
    WRITERS[writer](tmp_path / "games")
    assert audit(tmp_path / "games") == EXPECTED
    (tmp_path / "games.gz").write_bytes(gzip.compress((tmp_path / "games").read_bytes()))
    assert audit(tmp_path / "games.gz", threads=2) == EXPECTED


@pytest.mark.parametrize(
    ("moves", "options"),
    [
        *(
            (pa.array(COLUMNS["moves"], pa.list_(kind)), {})
            for kind in [pa.int8(), pa.uint16(), pa.uint64()]
        ),
        (pa.array(COLUMNS["moves"], pa.large_list(pa.float32())), {}),
        (pa.array(padded(COLUMNS["moves"]), pa.list_(pa.int8(), 42)), {"pad": -1}),
        (pa.array(padded(COLUMNS["moves"], None), pa.list_(pa.int8())), {"pad": float("nan")}),
        (pa.array(STRINGS), {}),
        (pa.array(STRINGS).dictionary_encode(), {}),
        (pa.array(STRINGS, pa.string_view()), {}),
        (pa.array(STRINGS, pa.binary()), {}),
        (pa.array([{"all": moves} for moves in COLUMNS["moves"]]), {"map": {"moves": "moves.all"}}),
    ],
)
def test_each_type_of_moves(moves, options, tmp_path):
    pq.write_table(TABLE.set_column(1, "moves", moves), tmp_path / "games.parquet")
    assert audit(tmp_path / "games.parquet", **options) == EXPECTED


def test_boards_as_lists_or_in_columns(tmp_path):
    flat = [[cell for row in board for cell in row] for board in BOARDS]
    frames = [
        {"board": BOARDS},
        {"board": flat},
        pandas.DataFrame(flat, dtype=float).add_prefix("c"),
    ]
    for frame in frames:
        pandas.DataFrame(frame).to_parquet(tmp_path / "boards.parquet")
        codes = [verdict.code for verdict in connect.judge_files(tmp_path / "boards.parquet")]
        assert codes == [won or 4 for won in TRUTH]


def test_nulls_and_wrong_types_spoil_only_their_rows(tmp_path):
    moves = [[3], None, [3, None, 4], [], [2]]
    pq.write_table(pa.table({"moves": moves, "winner": [None] * 5}), tmp_path / "a.parquet")
    pq.write_table(pa.table({"moves": [datetime.date(2020, 1, 2)]}), tmp_path / "b.parquet")
    *reports, dated = connect.audit_files(tmp_path)
    assert [report.get("moves") for report in reports] == [1, None, None, 0, 1]
    assert found(reports)[1:3] == ["missing_field", "bad_move"]
    assert "moves: expected an array or a string, not `<Date32>`" in dated.error.message


def damage(path, group, column):
    chunk = pq.read_metadata(path).row_group(group).column(column)
    stored, start = bytearray(path.read_bytes()), chunk.dictionary_page_offset
    stored[start : start + chunk.total_compressed_size] = b"\xff" * chunk.total_compressed_size
    path.write_bytes(stored)


def test_a_damaged_row_group_loses_only_its_rows(tmp_path):
    pq.write_table(TABLE, path := tmp_path / "games.parquet", 110)
    damage(path, 1, 1)
    reports = list(connect.audit_files(path))
    assert found(reports) == [*EXPECTED[:110], "corrupt", *EXPECTED[220:]]
    assert "rows 111 to 220 were not read" in reports[110].error.message
    assert reports[111].record == 221


def test_a_column_with_no_role_is_not_decoded(tmp_path):
    pq.write_table(TABLE.append_column("note", [["text"] * 330]), path := tmp_path / "a.pq", 110)
    damage(path, 2, 3)
    assert audit(path) == EXPECTED


@pytest.mark.parametrize("writer", ["snappy", "none", "polars ipc", "pandas feather", "stream"])
def test_a_cut_or_damaged_file_never_panics(writer, tmp_path, capfd):
    WRITERS[writer](path := tmp_path / "games")
    whole, rng = path.read_bytes(), random.Random(1)
    path.write_bytes(whole[: len(whole) // 2 + 1])
    *read, error = audit(path)
    assert read == EXPECTED[: len(read)] and error in ("cut_short", "corrupt")
    for _ in range(60):
        stored = bytearray(whole)
        near_an_end = rng.randrange(-700, 700)
        stored[rng.choice([near_an_end, rng.randrange(len(whole))])] = rng.randrange(256)
        path.write_bytes(stored)
        assert audit(path)
    assert "panicked" not in capfd.readouterr().err


def test_one_move_a_row_over_many_row_groups(tmp_path):
    rows = [
        {"game": name, "ply": ply, "player": 1 + ply % 2, "move": move, "winner": winner}
        for name, moves, winner in zip(*COLUMNS.values(), strict=True)
        for ply, move in enumerate(moves)
    ]
    pq.write_table(pa.Table.from_pylist(rows), path := tmp_path / "moves.parquet", 1000)
    assert audit(path) == EXPECTED
    assert found(pa.table(connect.audit_table(rows)).to_pylist()) == EXPECTED
    damage(path, 2, 3)
    lost = {row["game"] for row in rows[1999:3001]}
    assert [game for game in audit(path) if game != "corrupt"] == [
        game for game in EXPECTED if game[0] not in lost
    ]


def test_a_sheet_is_a_table(tmp_path):
    pandas.DataFrame({**COLUMNS, "moves": STRINGS}).to_excel(tmp_path / "a.xlsx", index=False)
    assert audit(tmp_path) == EXPECTED

    book = openpyxl.Workbook()
    book.create_sheet("empty")
    sheet = book.create_sheet("league")
    sheet["B2"], sheet["C2"], sheet["D2"] = "id", "moves", "winner"
    cells = [4455667, 4455667112233445566, datetime.date(2024, 6, 4), "#N/A", "4, 4"]
    for row, moves in enumerate(cells, 3):
        sheet[f"B{row}"], sheet[f"C{row}"] = row, moves
    book.save(path := tmp_path / "b.xlsx")
    reports = list(connect.audit_files(path))
    assert found(reports) == [("3", 1, 7, []), *["bad_move"] * 3, ("7", None, 2, [])]
    assert (reports[4].source, reports[4].source_line) == (f"{path}/league", 7)
    path.write_bytes(path.read_bytes()[:-100])
    assert audit(path) == ["cut_short"]


def test_a_formula_with_no_stored_value_is_no_blank(tmp_path, caplog):
    book = openpyxl.Workbook()
    for row in (
        ["id", "moves", "winner", "share"],
        ["a", 4455667, "=1+1"],
        ["b", 4455667, 1, "=1/2"],
    ):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with caplog.at_level("INFO", "linecall"):
        assert audit(tmp_path) == ["bad_field", ("b", 1, 7, [])]
    assert "formulas with no stored value" in caplog.text


@pytest.mark.parametrize(
    ("kind", "kept", "rounded"), [("f4", 4455667, 21212131), ("f2", 1213, 2121)]
)
def test_moves_that_a_narrow_float_rounded_are_refused(kind, kept, rounded, tmp_path):
    moves = numpy.array([kept, rounded], kind)
    assert int(moves[1]) != rounded
    pandas.DataFrame({"moves": moves}).to_parquet(tmp_path / "a.parquet")
    numpy.savez(tmp_path / "b.npz", moves=moves, id=["a", "b"])
    lengths = [report.get("moves") for report in connect.audit_files(tmp_path)]
    assert lengths == [len(str(kept)), None] * 2
    assert connect.audit({"moves": moves[0]}).moves == len(str(kept))
    row = pandas.DataFrame({"moves": moves}).iloc[1]
    for record in {"moves": moves[1]}, {"moves": numpy.array(moves[1])}, row:
        with pytest.raises(ReadError):
            connect.audit(record)


@pytest.mark.parametrize("orient", ["columns", "split", "table"])
def test_a_frame_as_one_json_object_gets_the_hint_that_mends_it(orient, tmp_path):
    frame, path = pandas.DataFrame(COLUMNS).head(3), tmp_path / "a.json"
    frame.to_json(path, orient=orient)
    [refused] = connect.audit_files(path)
    assert "to_json(orient='records', lines=True)" in refused.error.message
    frame.to_json(path, orient="records", lines=True)
    assert audit(path) == EXPECTED[:3]


def test_a_frame_that_is_keyed_by_its_index_is_read(tmp_path):
    pandas.DataFrame(COLUMNS).head(3).to_json(tmp_path / "a.json", orient="index")
    assert audit(tmp_path / "a.json") == EXPECTED[:3]
