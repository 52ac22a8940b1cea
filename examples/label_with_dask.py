"""Labels more than a machine holds: python label_with_dask.py DATA LABELS [SCHEDULER].

DATA is a partitioned Parquet data set with a game or a move in each row, which is audited, or a
folder of `.npy` chunks of boards, as `dask.array.to_npy_stack` writes them. LABELS becomes a folder
of the same kind. With no scheduler's address, a cluster starts on this machine.
"""

import sys
from pathlib import Path
from typing import Any

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas
import pyarrow
import pyarrow.parquet
from dask.distributed import Client
from linecall import connect


def label(boards: da.Array, x: int = 4) -> da.Array:
    """One code for each of (N, rows, columns) boards, and 0 for an invalid one."""
    whole_boards = boards.rechunk({1: -1, 2: -1})
    codes: da.Array = whole_boards.map_blocks(
        connect.outcomes,
        x=x,
        # A chunk of two or three boards could otherwise be planes.
        layout="cells",
        invalid="mark",
        drop_axis=(1, 2),
        meta=np.empty(0, np.uint8),
    )
    return codes


def whole_games(rows: Any) -> Any:
    """Puts each game of a table with one move a row into one partition, in its order."""
    rows = rows.reset_index() if rows.index.name else rows
    names = {str(name).lower(): name for name in rows.columns}
    if "game" not in names:
        return rows.repartition(npartitions=1)
    game = names["game"]
    # A row with a blank key belongs to the game above it.
    keys = rows[game].astype("string").replace("", pandas.NA).ffill()
    numbered = rows.assign(**{game: keys}, _place=1)
    numbered["_place"] = numbered["_place"].cumsum()
    together = numbered.shuffle(on=game, ignore_index=True)
    return together.map_partitions(
        lambda part: part.sort_values([game, "_place"]).drop(columns="_place")
    )


def audit(games: Any, path: Path) -> None:
    """Writes the report on one partition. A named index, such as the games' ids, goes with it."""
    report = pyarrow.table(connect.audit_table(games))
    report = report.drop_columns(["source", "record", "source_line"])
    if games.index.name not in (None, *report.column_names):
        report = report.append_column(games.index.name, pyarrow.array(games.index))
    pyarrow.parquet.write_table(report, path)


def audit_all(data: str, labels: Path) -> None:
    # With Arrow's types, Dask keeps a list of moves a list and does not make it a string.
    games = dd.read_parquet(data, dtype_backend="pyarrow")
    names = {str(name).lower() for name in games.columns}
    if "move" in names and not names & {"moves", "board"}:
        games = whole_games(games)
    labels.mkdir(parents=True, exist_ok=True)
    parts = enumerate(games.to_delayed())
    dask.compute(*(dask.delayed(audit)(part, labels / f"part.{n}.parquet") for n, part in parts))


def main(data: str, labels: str, scheduler: str | None = None) -> None:
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(scheduler) if scheduler else Client(**local):
        if any(Path(data).rglob("*.parquet")):
            audit_all(data, Path(labels).resolve())
        else:
            da.to_npy_stack(labels, label(da.from_npy_stack(data)))


if __name__ == "__main__":
    main(*sys.argv[1:])
