"""The instructions that a board takes on 64-bit ARM. Emulated times would mean nothing."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

CARGO = Path(__file__).parents[1] / "scripts/cargo-arm"
RUN = ["run", "--locked", "--quiet", "--release", "--manifest-path=benches/Cargo.toml"]
# The first is the older name of the second. The log then has a line for each instruction.
TRACE = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1", "QEMU_LOG": "exec,nochain"}


def _instructions(backend: str, rules: tuple[int, int, int], log: Path) -> float:
    """The difference between two runs leaves out all that the program does only once."""
    counts = []
    for times in 1, 2:
        call = [str(CARGO), *RUN, "--bin=repeat", "--", backend, *map(str, (*rules, times))]
        settings = {**os.environ, **TRACE, "QEMU_LOG_FILENAME": str(log)}
        boards = int(subprocess.check_output(call, env=settings))
        with log.open("rb") as lines:
            counts.append(sum(line.startswith(b"Trace") for line in lines))
    return (counts[1] - counts[0]) / boards


def measure(folder: Path) -> Iterator[tuple[str, float, float]]:
    """The boards, and the instructions for one with NEON and with the portable path."""
    for name, rules in ("7×6", (6, 7, 4)), ("10×10, X = 5", (10, 10, 5)):
        neon, portable = (_instructions(way, rules, folder / "log") for way in ("neon", "portable"))
        yield name, neon, portable
