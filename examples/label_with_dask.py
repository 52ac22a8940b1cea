"""Labels more than a machine holds: python label_with_dask.py DATA LABELS [SCHEDULER].

DATA is a partitioned Parquet data set of games, which are audited, or a folder of `.npy` chunks of
boards, as `dask.array.to_npy_stack` writes them. LABELS becomes a folder of the same kind. With no
scheduler's address, a cluster starts on this machine.
"""

import sys
from pathlib import Path
from typing import Any

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas
import pyarrow
from dask.distributed import Client
from linecall import connect


def label(boards: da.Array, x: int = 4) -> da.Array:
    """One code for each of (N, rows, columns) boards, and 0 for an invalid one."""
    whole_boards = boards.rechunk({1: -1, 2: -1})
    codes: da.Array = whole_boards.map_blocks(
        connect.outcomes, x=x, invalid="mark", drop_axis=(1, 2), meta=np.empty(0, np.uint8)
    )
    return codes


def audit(games: Any) -> Any:
    """The report on one partition, with the index of its games."""
    report = pyarrow.table(connect.audit_table(games)).to_pandas(types_mapper=pandas.ArrowDtype)
    return report.drop(columns=["source", "record", "source_line"]).set_axis(games.index)


def main(data: str, labels: str, scheduler: str | None = None) -> None:
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(scheduler) if scheduler else Client(**local):
        if any(Path(data).rglob("*.parquet")):
            # With Arrow's types, Dask keeps a list of moves a list and does not make it a string.
            games = dd.read_parquet(data, dtype_backend="pyarrow")
            games.map_partitions(audit, meta=audit(pandas.DataFrame())).to_parquet(labels)
        else:
            da.to_npy_stack(labels, label(da.from_npy_stack(data)))


if __name__ == "__main__":
    main(*sys.argv[1:])
