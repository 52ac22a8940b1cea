"""Shares a tournament among machines: python play_with_dask.py GAMES PLAYER PLAYER...

Each task plays one shard into a file of its own in the folder GAMES, and a second run goes on from
those files. Every worker must see that folder and the players. The cluster is the one at
DASK_SCHEDULER_ADDRESS, or else starts on this machine.
"""

import os
import sys
from pathlib import Path

import dask
from dask.distributed import Client
from linecall import connect

SHARDS, OPENINGS = 8, 16


def play_shard(shard: int, players: list[str], folder: Path) -> int:
    output = folder / f"shard-{shard}.jsonl"
    # Dask runs one task on each core.
    games = connect.play(
        players, output=output, openings=OPENINGS, shard=(shard, SHARDS), threads=1
    )
    return len(games)


def main(games: str, *players: str) -> None:
    folder = Path(games).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    scheduler = os.environ.get("DASK_SCHEDULER_ADDRESS")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(scheduler) if scheduler else Client(**local):
        shards = [dask.delayed(play_shard)(n + 1, list(players), folder) for n in range(SHARDS)]
        print(sum(dask.compute(*shards)), "games")
    for row in connect.standings(connect.audit_files(folder)):
        print("{player}: {points} points, {share_low:.0%} to {share_high:.0%}".format(**row))


if __name__ == "__main__":
    main(*sys.argv[1:])
