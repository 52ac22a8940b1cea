import subprocess
import sys
from pathlib import Path

import dask.array as da
import numpy as np

EXAMPLE = Path(__file__).parents[2] / "examples/label_with_dask.py"


def test_the_example_labels_chunks_on_a_cluster(tmp_path):
    expected = np.random.default_rng(1).integers(0, 5, 10_000)
    by_code = np.zeros((5, 6, 7), np.int8)
    by_code[0, 0, 0] = 1
    by_code[[1, 3], 2:, 0] = 1
    by_code[[2, 3], 5, 3:] = -1
    da.to_npy_stack(tmp_path / "boards", da.from_array(by_code[expected], chunks=(3000, 6, 7)))

    call = [sys.executable, EXAMPLE, tmp_path / "boards", tmp_path / "labels"]
    subprocess.run(call, check=True, timeout=300)

    labels = da.from_npy_stack(tmp_path / "labels")
    assert labels.numblocks == (4,)
    assert labels.compute().tolist() == expected.tolist()
