import subprocess
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from games import data_set, expected, found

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
