"""Reviews beside bitbully, with its book of twelve moves, scoring every column of each position."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from bitbully import BitBully, Board
from command import BINARY
from games import Games

TOURNAMENT = Path(__file__).parents[2] / "shared/data/games/tournament.jsonl"


def measure(games: Games, folder: Path) -> Iterator[tuple[str, float, str, float]]:
    """The work, its time, the peer, and the peer's time."""
    records = [{"moves": moves} for moves in games.columns(200)]
    if TOURNAMENT.exists():
        records = [json.loads(line) for line in TOURNAMENT.read_text().splitlines()]
        records = [one for one in records if (one.get("rows", 6), one.get("columns", 7)) == (6, 7)]
    (path := folder / "reviewed.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))

    start = perf_counter()
    call = [str(BINARY), "connect", "review", "--threads=1", "--to=jsonl", str(path)]
    lines = subprocess.check_output(call).splitlines()
    ours = perf_counter() - start

    peer, start = BitBully(opening_book="12-ply-dist"), perf_counter()
    for record, review in zip(records, map(json.loads, lines), strict=True):
        board = Board()
        for ply, column in enumerate(record["moves"][: review["moves"]]):
            best = max(peer.score_all_moves(board).values()) * (-1) ** ply
            assert review["values"][ply] == ["draw", "first", "second"][(best > 0) - (best < 0)]
            board.play(column)
    yield f"`review` of {len(records)} 7×6 games", ours, "`bitbully`", perf_counter() - start
