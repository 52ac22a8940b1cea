"""The solver beside bitbully, on Pascal Pons' test positions."""

import subprocess
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from time import perf_counter

from bitbully import bitbully_core
from command import BINARY
from timing import race

POSITIONS = Path(__file__).parents[2] / "shared/data/solved"
IN_RUST = Path(__file__).parent / "target/release/linecall-benches"

# The score of a game, and the seconds that it took.
Timer = Callable[[str], tuple[int, float]]


def _mean_seconds(file: str, count: int, timers: Mapping[str, Timer]) -> dict[str, float]:
    """The timers take turns on each position, and the best of three times counts."""
    totals = dict.fromkeys(timers, 0.0)
    for line in (POSITIONS / f"{file}.txt").read_text().splitlines()[:count]:
        moves, score = line.split()
        rounds = [{name: timer(moves) for name, timer in timers.items()} for _ in range(3)]
        for name in timers:
            assert all(found[name][0] == int(score) for found in rounds)
            totals[name] += min(found[name][1] for found in rounds) / count
    return totals


def _bitbully(peer: "bitbully_core.BitBullyCore", moves: str) -> tuple[int, float]:
    board = bitbully_core.BoardCore()
    assert board.play([int(digit) - 1 for digit in moves])
    peer.resetTranspositionTable()
    start = perf_counter()
    return peer.mtdf(board, 0), perf_counter() - start


def measure() -> Iterator[tuple[str, float, str, float]]:
    """The work, its seconds, what stands beside it, and that one's seconds."""
    pipe = subprocess.PIPE
    with subprocess.Popen([IN_RUST, "solver"], stdin=pipe, stdout=pipe, text=True) as rust:

        def ours(setup: str, moves: str) -> tuple[int, float]:
            assert rust.stdin and rust.stdout
            print(setup, moves, file=rust.stdin, flush=True)
            score, seconds = rust.stdout.readline().split()
            return int(score), float(seconds)

        timers: dict[str, Timer] = {
            "ours": partial(ours, "standard 1"),
            "any": partial(ours, "any-size 1"),
            "peer": partial(_bitbully, bitbully_core.BitBullyCore()),
        }
        for file, count in [("pons-L2_R2", 200), ("pons-L1_R2", 60)]:
            times = _mean_seconds(file, count, timers)
            yield f"First {count} of {file}", times["ours"], "`bitbully`", times["peer"]
            yield "The same, by the code for any size", times["any"], "7×6's", times["ours"]
        times = _mean_seconds(
            "pons-L1_R3", 20, {"one": timers["ours"], "two": partial(ours, "standard 2")}
        )
        yield "First 20 of pons-L1_R3, two threads", times["two"], "one thread", times["one"]

    def process(verb: str) -> Callable[[], object]:
        return partial(subprocess.check_output, [BINARY, "connect", verb, "--moves", "4453"])

    times = race(200, {"solve": process("solve"), "judge": process("judge")})
    yield "`solve --moves 4453`, the process", times["solve"], "`judge`", times["judge"]
