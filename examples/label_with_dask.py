"""Labels more boards than a machine holds: python label_with_dask.py BOARDS LABELS [SCHEDULER].

BOARDS and LABELS are folders of `.npy` chunks, as `dask.array.to_npy_stack` writes them. With no
scheduler's address, a cluster starts on this machine.
"""

import sys

import dask.array as da
import numpy as np
from dask.distributed import Client
from linecall import connect


def label(boards: da.Array, x: int = 4) -> da.Array:
    """One code for each of (N, rows, columns) boards, and 0 for an invalid one."""
    whole_boards = boards.rechunk({1: -1, 2: -1})
    codes: da.Array = whole_boards.map_blocks(
        connect.outcomes, x=x, invalid="mark", drop_axis=(1, 2), meta=np.empty(0, np.uint8)
    )
    return codes


def main(boards: str, labels: str, scheduler: str | None = None) -> None:
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(scheduler) if scheduler else Client(**local):
        da.to_npy_stack(labels, label(da.from_npy_stack(boards)))


if __name__ == "__main__":
    main(*sys.argv[1:])
