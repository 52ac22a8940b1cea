import subprocess
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pandas
import pyarrow as pa
import pyarrow.parquet as pq
from games import data_set, expected, found
from linecall import connect

EXAMPLE = Path(__file__).parents[2] / "examples/label_with_dask.py"


def test_the_example_labels_chunks_on_a_cluster(tmp_path):
    codes = np.random.default_rng(1).integers(0, 5, 10_000)
    by_code = np.zeros((5, 6, 7), np.int8)
    by_code[0, 0, 0] = 1
    by_code[[1, 3], 2:, 0] = 1
    by_code[[2, 3], 5, 3:] = -1
    da.to_npy_stack(tmp_path / "boards", da.from_array(by_code[codes], chunks=(3000, 6, 7)))

    call = [sys.executable, EXAMPLE, tmp_path / "boards", tmp_path / "labels"]
    subprocess.run(call, check=True, timeout=300)

    labels = da.from_npy_stack(tmp_path / "labels")
    assert labels.numblocks == (4,)
    assert labels.compute().tolist() == codes.tolist()


def test_the_example_audits_a_partitioned_data_set(tmp_path):
    columns, _, truth = data_set(90)
    table = pa.table({**columns, "run": [index // 30 for index in range(90)]})
    pq.write_to_dataset(table, tmp_path / "games", partition_cols=["run"])

    call = [sys.executable, EXAMPLE, tmp_path / "games", tmp_path / "labels"]
    subprocess.run(call, check=True, timeout=300)

    assert len(list((tmp_path / "labels").iterdir())) == 3
    assert found(pq.read_table(tmp_path / "labels").to_pylist()) == expected(columns, truth)
    report = pandas.read_parquet(tmp_path / "labels")
    assert report["id"].tolist() == columns["id"] and report["ok"].sum() == 81


def test_the_example_audits_games_whose_rows_lie_in_several_parts(tmp_path):
    columns, _, truth = data_set(40)
    rows = [
        {"game": name if ply % 5 == 0 else None, "move": move, "winner": winner}
        for name, moves, winner in zip(*columns.values(), strict=True)
        for ply, move in enumerate(moves)
    ]
    table = pa.Table.from_pylist(rows)
    (tmp_path / "games").mkdir()
    for part, start in enumerate(range(0, len(rows), 71)):
        pq.write_table(table.slice(start, 71), tmp_path / f"games/part.{part}.parquet")

    call = [sys.executable, EXAMPLE, tmp_path / "games", tmp_path / "labels"]
    subprocess.run(call, check=True, timeout=300)

    reports = pq.read_table(tmp_path / "labels").to_pylist()
    assert sorted(found(reports)) == sorted(expected(columns, truth))
    assert len(pandas.read_parquet(tmp_path / "labels")) == 40


def test_the_example_shares_a_tournament(tmp_path):
    example = EXAMPLE.with_name("play_with_dask.py")
    call = [sys.executable, example, tmp_path, "greedy", "random"]
    printed = subprocess.check_output(call, text=True, timeout=300)

    whole = connect.standings(connect.play("greedy", "random", openings=16))
    assert len(list(tmp_path.iterdir())) == 8
    assert connect.standings(connect.audit_files(tmp_path)) == whole
    assert printed.startswith(f"32 games\ngreedy: {whole[0]['points']} points")
