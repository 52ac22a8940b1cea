"""The command on large files and pipes."""

import io
import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

import numpy as np
import polars
from games import Games
from timing import race

BINARY = Path(__file__).parent.parent / "target/release/linecall"
RECORDS = 10_000_000


@dataclass(frozen=True)
class Job:
    """The command's arguments, and one line that its summary must have."""

    arguments: str
    verdict: str
    count: int

    def call(self, *more: str | Path) -> list[str | Path]:
        return [BINARY, *self.arguments.split(), "--to", "summary", *more]

    def check(self, summary: str) -> None:
        assert re.search(rf"^{self.verdict} +{self.count}$", summary, re.MULTILINE), summary

    def on_file(self, path: Path, *flags: str) -> None:
        call = self.call(path, *flags)
        self.check(subprocess.run(call, capture_output=True, text=True).stdout)

    def on_pipe(self, parts: Sequence[Path]) -> tuple[float, float]:
        """The seconds and the peak megabytes, best of three, on these files piped through `cat`."""
        return min(self._pipe_once(parts) for _ in range(3))

    def _pipe_once(self, parts: Sequence[Path]) -> tuple[float, float]:
        pipe = subprocess.PIPE
        with (
            subprocess.Popen(["cat", *parts], stdout=pipe) as cat,
            subprocess.Popen(self.call(), stdin=cat.stdout, stdout=pipe, stderr=pipe) as child,
        ):
            found = watch(child)
            self.check(child.communicate()[0].decode())
        return found


def watch(child: "subprocess.Popen[bytes]") -> tuple[float, float]:
    """The seconds and the peak megabytes of a process that has just started."""
    start, peak = perf_counter(), 0
    # A child's ru_maxrss starts from its parent's, so the peak is watched instead.
    while child.poll() is None:
        status = Path(f"/proc/{child.pid}/status").read_text()
        peak = max([peak, *map(int, re.findall(r"VmHWM:\s+(\d+)", status))])
        sleep(max(0.0002, (perf_counter() - start) / 100))
    return perf_counter() - start, peak * 1024 / 1e6


def npy_header(boards: int) -> bytes:
    header = io.BytesIO()
    description = {"descr": "|u1", "fortran_order": False, "shape": (boards, 6, 7)}
    np.lib.format.write_array_header_1_0(header, description)
    return header.getvalue()


def _jobs(games: Games, records: int) -> tuple[Job, Job]:
    wins = int((games.codes == 1).sum()) * records // len(games.codes)
    return Job("connect judge", "first", wins), Job("connect audit", "won by player 1", wins)


def beside_wc(games: Games, folder: Path) -> dict[str, float]:
    """Seconds on ten million records, in a file that the system has cached."""
    times: dict[str, float] = {}
    path, copies = folder / "large", RECORDS // len(games.codes)
    judge, audit = _jobs(games, RECORDS)
    for name, job, head, body in [
        ("npy", judge, npy_header(RECORDS), games.boards.tobytes()),
        ("moves", audit, b"", (folder / "moves.txt").read_bytes()),
    ]:
        path.write_bytes(head + body * copies)
        count_lines = partial(subprocess.check_output, ["wc", "-l", path])
        times |= race(11, {name: partial(job.on_file, path), f"{name} wc": count_lines})
    return times


def pipes(games: Games, folder: Path) -> dict[str, tuple[float, float]]:
    found, header = {}, folder / "header"
    for millions in (10, 100):
        records = millions * 1_000_000
        copies, (judge, audit) = records // len(games.codes), _jobs(games, records)
        header.write_bytes(npy_header(records))
        found[f"npy {millions}"] = judge.on_pipe([header, *[folder / "boards.bin"] * copies])
        found[f"moves {millions}"] = audit.on_pipe([folder / "moves.txt"] * copies)
    return found


def text_formats(games: Games, folder: Path) -> dict[str, dict[str, float]]:
    """Seconds for a million records on one thread: ours and Polars'."""
    assert polars.thread_pool_size() == 1
    records, times, path = 1_000_000, {}, folder / "large"
    judge, audit = _jobs(games, records)
    flat = games.boards.reshape(len(games.codes), -1).tolist()
    claims = zip(games.columns(len(flat)), (games.codes % 4).tolist(), strict=True)
    for name, job, lines in [
        ("CSV boards", judge, [",".join(map(str, cells)) for cells in flat]),
        ("JSON Lines boards", judge, [json.dumps({"board": cells}) for cells in flat]),
        ("JSON Lines games", audit, [json.dumps({"moves": m, "winner": w}) for m, w in claims]),
    ]:
        path.write_text("\n".join([*lines, ""]) * (records // len(lines)))
        run = partial(job.on_file, path, "--threads", "1")
        load = partial(_load_in_polars, path, records, is_csv="CSV" in name)
        times[name] = race(7, {"linecall": run, "polars": load})
    return times


def _load_in_polars(path: Path, records: int, is_csv: bool) -> None:
    frame = polars.read_csv(path, has_header=False) if is_csv else polars.read_ndjson(path)
    assert frame.height == records
