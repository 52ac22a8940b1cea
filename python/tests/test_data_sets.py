"""Data sets as PyArrow, Polars, Hugging Face and tar lay them out."""

import datetime
import json
import os
import subprocess
import sys
import tarfile
import zipfile

import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from games import data_set, expected, found
from linecall import connect, dominoes

COLUMNS, _, TRUTH = data_set(40)
EXPECTED = expected(COLUMNS, TRUTH)
TABLE = pa.table(COLUMNS)
WON = [3, 3, 4, 4, 5, 5, 6]


def audit(path, **options):
    return found(connect.audit_files(path, **options))


def write_stream(sink, table):
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)


def test_a_partition_is_a_column(tmp_path):
    pq.write_to_dataset(TABLE, tmp_path, partition_cols=["winner"])
    assert sorted(audit(tmp_path), key=str) == sorted(EXPECTED, key=str)


def test_an_empty_part_and_brotli(tmp_path):
    pq.write_table(TABLE[:0], tmp_path / "a.parquet")
    assert audit(tmp_path) == ["no_records"]
    pq.write_table(TABLE, tmp_path / "b.parquet", compression="brotli")
    assert audit(tmp_path) == EXPECTED


def test_a_page_is_held_to_its_checksum(tmp_path):
    table, path = pa.table({"moves": ["4455667"]}), tmp_path / "a.parquet"
    pq.write_table(table, path, compression="none", write_page_checksum=True)
    path.write_bytes(path.read_bytes().replace(b"4455667", b"4455666", 1))
    assert audit(path) == ["corrupt"]


def test_a_type_that_only_its_writer_knows_spoils_nothing(tmp_path):
    frame = polars.DataFrame(COLUMNS).with_columns(hash=polars.lit(1, polars.Int128))
    frame.write_parquet(tmp_path / "a.parquet")
    assert audit(tmp_path) == EXPECTED


def test_streams_that_were_joined(tmp_path):
    with open(path := tmp_path / "a.arrows", "wb") as file:
        for table in TABLE[:10], TABLE[10:], pa.table({"other": [1]}):
            write_stream(file, table)
    assert audit(path) == [*EXPECTED, "corrupt"]


@pytest.mark.parametrize("is_parquet", [False, True])
def test_hugging_face_s_folders_and_class_labels(is_parquet, tmp_path):
    # Index 0 stands for a win of player 1 here, and would otherwise be read as a draw.
    winner = {"names": ["first", "second", "draw"], "_type": "ClassLabel"}
    moves = {"feature": {"names": list("6543210"), "_type": "ClassLabel"}, "_type": "List"}
    features = json.dumps({"info": {"features": {"winner": winner, "moves": moves}}})
    rows = {"moves": [[6 - move for move in WON]] * 3, "winner": [0, 1, -1]}
    table = pa.table(rows, metadata={"huggingface": features})
    (train := tmp_path / "train").mkdir()
    for name in "dataset_dict.json", "train/dataset_info.json", "train/state.json":
        (tmp_path / name).write_text('{"splits": []}')
    write_stream(str(train / "cache-0123456789abcdef.arrow"), table)
    if is_parquet:
        pq.write_table(table, train / "data.parquet")
    else:
        write_stream(str(train / "data-00000-of-00001.arrow"), table)
    assert [report.ok for report in connect.audit_files(tmp_path)] == [True, False, True]


def test_what_is_not_read_is_refused_by_name(tmp_path):
    (tmp_path / "delta/_delta_log").mkdir(parents=True)
    pq.write_table(TABLE, tmp_path / "delta/part-0.parquet")
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("a.txt", "44")
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", "")
    for path, name in ("delta", "Delta Lake"), (".", "Delta"), ("a.zip", "LZMA"), ("a.ods", ".ods"):
        [refused] = connect.audit_files(tmp_path / path)
        assert name in refused.error.message


@pytest.mark.parametrize("mode", ["w", "w:gz"])
@pytest.mark.parametrize("links", [1, 2])
def test_a_hard_link_in_a_tar_file_is_read(mode, links, tmp_path):
    (games := tmp_path / "games").mkdir()
    (games / "a.log").write_text("44556677\n")
    for link in range(links):
        os.link(games / "a.log", games / f"b{link}.txt")
    with tarfile.open(tmp_path / "all.tar", mode) as archive:
        archive.add(games, "games")
    assert [report.moves for report in connect.audit_files(tmp_path / "all.tar")] == [7] * links


def test_games_are_told_apart_by_a_key_of_any_type_or_refused(tmp_path):
    def audited(one, other, order=(0, 0, 0, 1, 1, 1, 1)):
        table = pa.table({"game": [[one, other][game] for game in order], "move": WON})
        pq.write_table(table, tmp_path / "a.parquet", 2)
        return [game if isinstance(game, str) else game[2] for game in audit(tmp_path)]

    noon = datetime.datetime(2024, 1, 1, 12)
    assert audited(noon, noon + datetime.timedelta(microseconds=1)) == [3, 4]
    assert audited(datetime.time(1), datetime.time(2)) == ["bad_field"]
    assert audited("a", "b", (0, 0, 1, 1, 1, 0, 0)) == ["ambiguous", 3, "ambiguous"]


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("kind", ["unread text", "long ids", "one game"])
def test_a_small_file_takes_little_memory(kind, tmp_path):
    def repeated(text, rows):
        return pa.DictionaryArray.from_arrays(pa.array([0] * rows, pa.int8()), [text])

    columns, code = {
        "unread text": ({"moves": ["44"] * 5000, "prompt": repeated("a" * 2**20, 5000)}, 0),
        "long ids": ({"moves": ["44"] * 1500, "id": repeated("a" * 2**20, 1500)}, 0),
        "one game": ({"game": repeated("a", 3_000_000), "move": repeated("4", 3_000_000)}, 2),
    }[kind]
    pq.write_table(pa.table(columns), tmp_path / "a.parquet", store_schema=False)
    script = 'ulimit -d 1000000; exec "$0" -m linecall connect audit "$1" --threads 2'
    call = ["sh", "-c", script, sys.executable, tmp_path]
    done = subprocess.run(call, capture_output=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
    assert done.returncode == code, done.stderr


def test_class_labels_are_read_in_memory_too():
    features = {"info": {"features": {"winner": {"names": ["1", "2"], "_type": "ClassLabel"}}}}
    rows = {"moves": ["4455667", "12121232"], "winner": [0, 1]}
    table = pa.table(rows, metadata={"huggingface": json.dumps(features)})
    assert pa.table(connect.audit_table(table))["ok"].to_pylist() == [True, True]


def test_a_struct_of_named_hands_gives_no_seats():
    def hand(first, second, **more):
        hands = {first: ["6-6", "1-2"], second: ["6-4", "0-0"]}
        return {"hand_size": 2, "hands": hands, "moves": [{"player": 0, "tile": "6-6"}], **more}

    def audited(*hands):
        reports = pa.table(dominoes.audit_table(pa.Table.from_pylist(hands))).to_pylist()
        return [report["error"]["code"] if report["error"] else report["ok"] for report in reports]

    assert audited(hand("Ann", "Bo"), hand("Bo", "Ann")) == ["ambiguous"] * 2
    seated = [hand(*names, players=names) for names in (["Ann", "Bo"], ["Bo", "Ann"])]
    assert audited(*seated) == [True, True]
