"""Runs the benchmarks and prints their tables. `scripts/bench` builds what this needs."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import arena
import arm
import bots
import command
import growth
import in_python
import javascript
import open_hands
import positions
import review
import sizes
import solver
import tables as data_sets
from games import Games

Row = Sequence[str]

# These need the solved positions, and the last need the games that the program in Rust writes.
OF_POSITIONS = ["solver", "sizes", "javascript"]
OF_GAMES = ["review", "memory", "formats", "tables", "growth"]
TABLES = [*OF_POSITIONS, "open-hands", "arena", "arm", *OF_GAMES]
BESIDE = ["Work", "linecall", "Beside", "Ratio"]

# The names of our rate and of the peer's, then the work and the peer as the table shows them.
RATIOS = [
    ("batch 7x6 avx512", "read 7x6", "7×6 boards, 1 GB, AVX-512", "a plain read"),
    ("batch 7x6 avx2", "read 7x6", "7×6 boards, AVX2", "a plain read"),
    ("batch 7x6 portable", "read 7x6", "7×6 boards, portable", "a plain read"),
    ("batch 10x10 avx512", "read 10x10", "10×10, X = 5, AVX-512", "a plain read"),
    ("batch 10x10 avx2", "read 10x10", "10×10, X = 5, AVX2", "a plain read"),
    ("outcomes", "numba", "7×6 boards, `connect.outcomes`", "a numba bitboard"),
    ("outcomes", "numpy", "7×6 boards, `connect.outcomes`", "tuned NumPy"),
    ("step", "step peer", "7×6 boards, `connect.step`", "tuned NumPy"),
    ("copy", "copy peer", "`Game.copy` in Python", "OpenSpiel"),
    ("playout", "playout peer", "Random playouts of `Game` in Python", "OpenSpiel"),
    ("replay", "replay peer", "Replay of 7×6 games", "`connect-four-ai`"),
    ("last valid", "last valid peer", "Last valid domino, tiles", "a `Vec` of end pairs"),
    ("dominican", "partnership", "Audit of Dominican hands", "`partnership` hands"),
    ("puerto-rican", "partnership", "Audit of Puerto Rican hands", "`partnership` hands"),
    ("all-fives", "draw", "Audit of All Fives hands, ends named", "`draw` hands"),
    ("five-up", "draw", "Audit of Five-Up hands, ends named", "`draw` hands"),
    ("five-up unnamed", "draw", "Audit of Five-Up hands, no end named", "`draw` hands"),
    ("reconstruct", "reconstruct peer", "Reconstruction of 7×6 boards", "a Python search"),
    ("longest", "longest peer", "Longest train of 25 tiles", "`gametools`"),
    ("moves", "open_spiel", "`connect audit` of a file, all cores", "OpenSpiel"),
    ("moves", "kaggle", "`connect audit` of a file, all cores", "`kaggle-environments`"),
    ("audit", "open_spiel", "`connect.audit`, game by game", "OpenSpiel"),
    ("audit", "kaggle", "`connect.audit`, game by game", "`kaggle-environments`"),
]
COMMANDS = [("npy", "`connect judge`, `.npy`"), ("moves", "`connect audit`, move strings")]


def figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.10g}"


def rate(number: float) -> str:
    return f"{figure(number / 1e6)}M/s" if number >= 1e6 else f"{figure(number)}/s"


def ratio(number: float) -> str:
    return f"{figure(number)}×" if number >= 1 else f"{number:.0%}"


def cost(seconds: float, megabytes: float) -> str:
    return f"{figure(seconds)} s, {megabytes:.0f} MB"


def print_table(headings: Row, rows: Iterable[Row]) -> None:
    lines = [headings, ["---"] * len(headings), *rows]
    print(*("| " + " | ".join(line) + " |" for line in lines), "", sep="\n", flush=True)


def ratio_rows(rates: dict[str, float]) -> Iterator[Row]:
    for ours, peer, work, beside in RATIOS:
        if ours not in rates:
            yield work, "not on this processor", beside, ""
            continue
        found = rates[ours] / rates[peer]
        yield work, rate(rates[ours]), f"{beside}, {rate(rates[peer])}", ratio(found)


def command_rows(times: dict[str, float], piped: dict[str, tuple[float, float]]) -> Iterator[Row]:
    for name, work in COMMANDS:
        ours, theirs = times[name], times[f"{name} wc"]
        yield (
            work,
            f"{figure(ours)} s",
            f"{figure(theirs)} s",
            f"{figure(ours / theirs)}×",
            cost(*piped[f"{name} 10"]),
            cost(*piped[f"{name} 100"]),
        )


def in_memory(games: Games, folder: Path, rates: dict[str, float]) -> None:
    rates |= in_python.searches(games) | in_python.arrays(games) | in_python.replays(games)
    rates |= bots.one_game(games) | bots.steps()
    times = command.beside_wc(games, folder)
    rates["moves"] = command.RECORDS / times["moves"]
    print_table(BESIDE, ratio_rows(rates))
    print_table(
        ["Work", "10M, file", "`wc -l`", "Ratio", "10M, pipe", "100M, pipe"],
        command_rows(times, command.pipes(games, folder)),
    )


def format_rows(games: Games, folder: Path) -> Iterator[Row]:
    for name, times in command.text_formats(games, folder).items():
        yield name, f"{figure(times['linecall'])} s", f"{figure(times['polars'])} s"


def timed_rows(timings: Iterable[tuple[str, float, str, float]]) -> Iterator[Row]:
    for work, ours, beside, theirs in timings:
        times = f"{figure(ours * 1e3)} ms", f"{beside}, {figure(theirs * 1e3)} ms"
        if ours < theirs:
            yield work, *times, f"{figure(theirs / ours)}× as fast"
        else:
            yield work, *times, f"{figure(ours / theirs)}× the time"


def main(folder: Path, tables: Sequence[str]) -> None:
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{os.cpu_count()} cores of {''.join(processor[:1])}\n")
    if set(tables) & set(OF_POSITIONS) and not positions.SOLVED.exists():
        print(f"There is no {positions.SOLVED}, so the solver was not timed.\n")
        tables = [table for table in tables if table not in OF_POSITIONS]
    if "solver" in tables:
        print_table(BESIDE, timed_rows(solver.measure()))
    if "sizes" in tables:
        print_table(BESIDE, timed_rows(sizes.measure()))
    if "javascript" in tables:
        print_table(BESIDE, timed_rows(javascript.measure(folder)))
        print_table(
            ["File", "Gzipped"], ((name, f"{size:,.0f} kB") for name, size in javascript.sizes())
        )
    if "open-hands" in tables:
        print_table(BESIDE, timed_rows(open_hands.measure()))
    if "arm" in tables:
        counts = ((name, *map(figure, both)) for name, *both in arm.measure(folder))
        print_table(["Instructions a board", "NEON", "Portable"], counts)
    if "arena" in tables:
        print_table(BESIDE, timed_rows(arena.measure(folder)))
        peaks = ((f"{games:,}", f"{peak:.1f} MB") for games, peak in arena.growth(folder))
        print_table(["Games played", "Memory"], peaks)
    if not set(tables) & set(OF_GAMES):
        return
    lines = subprocess.check_output([positions.IN_RUST, folder], text=True).splitlines()
    rates = {name: float(number) for name, number in (line.split("\t") for line in lines)}
    games = Games.load(folder)
    if "memory" in tables:
        in_memory(games, folder, rates)
    if "formats" in tables:
        print_table(["Format", "linecall", "Polars loads it"], format_rows(games, folder))
    if "review" in tables:
        print_table(BESIDE, timed_rows(review.measure(games, folder)))
    if "tables" in tables:
        print_table(BESIDE, timed_rows(data_sets.measure(games, folder)))
        print_table(
            ["Parquet to Parquet", "Cost"],
            ((f"{rows:,} games", cost(*found)) for rows, found in data_sets.growth(games, folder)),
        )
    if "growth" in tables:
        print_table(
            ["Each record has", "Cost", "With ten times as many"],
            ((name, cost(*small), cost(*large)) for name, small, large in growth.measure(folder)),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), sys.argv[1:] or TABLES)
