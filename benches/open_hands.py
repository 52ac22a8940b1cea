"""The solver for dominoes, beside the alpha-beta of the `dominoes` package on the same deals."""

import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dominoes as peer
from command import BINARY
from linecall import dominoes

DEALS, PEER_DEALS, HANDS = 2000, 20, 10
PEER = "`dominoes`, heaviest first"


def deal(seed: int) -> dict[str, Any]:
    """A hand of `partnership` after a lead of 6-6."""
    tiles = [[low, high] for low in range(7) for high in range(low, 7)]
    random.Random(seed).shuffle(tiles)
    hands = [tiles[start : start + 7] for start in range(0, 28, 7)]
    lead = {"player": tiles.index([6, 6]) // 7, "tile": [6, 6]}
    return {"hands": hands, "moves": [lead]}


def played_out(seed: int) -> dict[str, Any]:
    record, rng = deal(seed), random.Random(seed)
    hand = dominoes.Round(record["hands"], rules="partnership")
    hand.apply(record["moves"][0])
    while hand.result is None:
        hand.apply(rng.choice(hand.legal_moves()))
    return {**record, "moves": hand.to_dict()["moves"]}


def by_peer(record: dict[str, Any]) -> int:
    hands = [peer.Hand(peer.Domino(*tile) for tile in hand) for hand in record["hands"]]
    leader, six = record["moves"][0]["player"], peer.Domino(6, 6)
    game = peer.Game(peer.SkinnyBoard(), hands, [], leader, ((six, True),), leader, None)
    game.make_move(six, True)
    return int(peer.search.alphabeta(game, player=peer.players.bota_gorda)[1])


def by_command(verb: str, records: list[dict[str, Any]], *flags: str) -> tuple[float, list[Any]]:
    """The best time for each record, on one thread, and the reports."""
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder, "hands.jsonl"), []
        path.write_text("\n".join(map(json.dumps, records)))
        for _ in range(3 if verb == "solve" else 1):
            start = time.perf_counter()
            call = [str(BINARY), "dominoes", verb, str(path), "--threads=1", "--to=jsonl", *flags]
            lines = subprocess.check_output(call).splitlines()
            times.append(time.perf_counter() - start)
    return min(times) / len(records), [json.loads(line) for line in lines]


def measure() -> Iterator[tuple[str, float, str, float]]:
    deals, plain = [deal(seed) for seed in range(DEALS)], ["--rules=partnership", "--points=all"]
    start = time.perf_counter()
    values = [by_peer(record) for record in deals[:PEER_DEALS]]
    theirs = (time.perf_counter() - start) / PEER_DEALS
    # Repeated, so that starting the command counts for nothing.
    ours, reports = by_command("solve", deals[:PEER_DEALS] * 50, *plain)
    assert [report["value"] for report in reports] == values * 50
    yield f"{PEER_DEALS} `partnership` deals after 6-6", ours, PEER, theirs

    whole = by_command("solve", deals, *plain)[0]
    club = by_command("solve", deals, "--rules=dominican")[0]
    yield f"{DEALS:,} such deals under `dominican`", club, "`partnership`", whole

    hands = [played_out(seed) for seed in range(HANDS)]
    for opener, work in ("highest-double", "6-6 must be led"), ("any", "any tile may be led"):
        ours, reports = by_command("review", hands, *plain, f"--opener={opener}")
        assert all(it["expected_cost"] is not None for hand in reports for it in hand["choices"])
        yield f"Review of a hand in which {work}", ours, "1,000 whole deals", 1000 * whole
