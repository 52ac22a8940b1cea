"""The solver on other boards, with no book, beside the release in `scripts/released`."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from positions import IN_RUST, mean_seconds, published, quiet, server

ROOT = Path(__file__).parents[1]

MANIFEST = """[package]
name = "released"
edition = "2024"

[dependencies]
linecall = { path = "../crates/linecall" }

[workspace]

[profile.release]
codegen-units = 1
"""

# The first of each set, and fewer of those that are hard.
WIDE = {"endgame_L1": 200, "midgame_L1": 200, "midgame_L2": 10, "opening_L1": 100, "opening_L2": 10}


def _build_released() -> Path:
    folder, commit = ROOT / "target/released-solver", (ROOT / "scripts/released").read_text()
    (folder / "timer/src").mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit.strip()], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    (folder / "timer/Cargo.toml").write_text(MANIFEST)
    shutil.copy(ROOT / "benches/src/solver.rs", folder / "timer/src")
    main = "mod solver; fn main() -> std::io::Result<()> { solver::serve() }"
    (folder / "timer/src/main.rs").write_text(main)
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=folder / "timer", check=True)
    return folder / "timer/target/release/released"


def measure() -> Iterator[tuple[str, float, str, float]]:
    wide = [it for name, count in WIDE.items() for it in published(f"10x6-{name}", count)]
    late = [it for plies in (65, 67, 69) for it in quiet(60, plies, 10, 10)]
    with server(_build_released()) as released, server(IN_RUST, "solver") as ours:
        for work, size, positions in [
            (f"{len(wide)} of the five 10×6 sets", "6 10 4", wide),
            ("10×10 after 65, 67 and 69 moves", "10 10 4", late),
            ("7×6, X = 5, after 16 moves", "6 7 5", quiet(20, 16, x=5)),
            ("8×7, X = 5, after 32 moves", "7 8 5", quiet(20, 32, 7, 8, 5)),
            ("First 100 of 9x5-midgame_L2", "5 9 4", published("9x5-midgame_L2", 100)),
            ("First 30 of pons-L1_R2", "6 7 4", published("pons-L1_R2", 30)),
        ]:
            timers = {"ours": ours(f"standard 1 {size}"), "old": released(f"standard 1 {size}")}
            times = mean_seconds(positions, timers)
            yield work, times["ours"], "the release", times["old"]
