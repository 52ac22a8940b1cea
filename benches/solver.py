"""The solver beside bitbully, with each one's book and with none."""

import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean
from time import perf_counter

from bitbully import bitbully_core
from bitbully_databases import BitBullyDatabases
from command import BINARY
from positions import IN_RUST, Timer, mean_seconds, published, quiet, server
from timing import race

Timing = tuple[str, float, str, float]


def _bitbully(has_book: bool) -> Timer:
    """With its book, it scores every column that is not full."""
    book = [BitBullyDatabases.get_database_path("12-ply-dist")] if has_book else []
    peer = bitbully_core.BitBullyCore(*book)

    def time(moves: str) -> tuple[list[int], float]:
        board = bitbully_core.BoardCore()
        assert board.play(list(map(int, moves)))
        peer.resetTranspositionTable()
        start = perf_counter()
        scores = peer.scoreMoves(board) if has_book else [peer.mtdf(board, 0)]
        seconds = perf_counter() - start
        return [score for score in scores if score > -100], seconds

    return time


def _with_books(ours: Timer) -> Iterator[Timing]:
    timers = {"ours": ours, "peer": _bitbully(True)}
    times = {plies: mean_seconds(quiet(15, plies), timers) for plies in range(2, 22)}
    closest = max(range(2, 12), key=lambda plies: times[plies]["ours"] / times[plies]["peer"])
    for least, most in [(2, 21), (2, 11), (closest, closest), (12, 21)]:
        own, peer = (mean(times[at][name] for at in range(least, most + 1)) for name in timers)
        lengths = f"{least} to {most} moves" if least < most else f"{least}, the closest of those"
        yield f"Every column, with books, after {lengths}", own, "`bitbully`", peer


def measure() -> Iterator[Timing]:
    """The work, its seconds, what stands beside it, and that one's seconds."""
    with server(IN_RUST, "solver") as ours:
        yield from _with_books(ours("columns 1 6 7 4"))
        standard = ours("standard 1 6 7 4")
        timers = {"ours": standard, "any": ours("any-size 1 6 7 4"), "peer": _bitbully(False)}
        for file, count in [("pons-L2_R2", 200), ("pons-L1_R2", 60)]:
            times = mean_seconds(published(file, count), timers)
            yield f"First {count} of {file}", times["ours"], "`bitbully`", times["peer"]
            yield "The same, by the code for any size", times["any"], "7×6's", times["ours"]
        timers = {"one": standard, "two": ours("standard 2 6 7 4")}
        times = mean_seconds(published("pons-L1_R3", 20), timers)
        yield "First 20 of pons-L1_R3, two threads", times["two"], "one thread", times["one"]

    def process(verb: str) -> Callable[[], object]:
        return partial(subprocess.check_output, [BINARY, "connect", verb, "--moves", "4453"])

    times = race(200, {"solve": process("solve"), "judge": process("judge")})
    yield "`solve --moves 4453`, the process", times["solve"], "`judge`", times["judge"]
