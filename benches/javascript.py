"""The npm package in Node, beside the command."""

import gzip
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from command import BINARY
from positions import SOLVED
from timing import race

DIST = Path(__file__).parents[1] / "js/dist"
COUNT = 100

SCRIPT = f"""
import {{ readFileSync }} from "node:fs";
import {{ connect }} from "{(DIST / "index.js").as_uri()}";
for (const line of readFileSync(process.argv[1], "utf8").split("\\n")) {{
  const {{ result, faults }} = await connect.solve(line, {{ book: false }});
  if (result === "undecided" || faults.length) throw new Error(line);
}}
"""


def measure(folder: Path) -> Iterator[tuple[str, float, str, float]]:
    """Whole processes, with default settings. Each checks the score that follows a game."""
    lines = (SOLVED / "pons-L1_R2.txt").read_text().splitlines()[:COUNT]
    (path := folder / "positions.txt").write_text("\n".join(lines))
    run = partial(subprocess.run, check=True, capture_output=True)
    node = ["node", "--input-type=module", "--eval", SCRIPT, str(path)]
    command = [str(BINARY), "connect", "solve", "--no-book", "--threads=1", "--to=jsonl", str(path)]
    times = race(5, {"node": partial(run, node), "command": partial(run, command)})
    work = f"First {COUNT} of pons-L1_R2, in Node"
    yield work, times["node"] / COUNT, "the command", times["command"] / COUNT


def sizes() -> Iterator[tuple[str, float]]:
    """The kilobytes of each part, gzipped."""
    for name in ["**/*.js", "linecall.wasm", "7x6.book"]:
        yield name, len(gzip.compress(b"".join(map(Path.read_bytes, DIST.glob(name))))) / 1000
