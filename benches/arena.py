"""Games between two trivial Python agents, beside Kaggle's own `evaluate`."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from command import BINARY
from timing import race

AGENT = """import random
def act(observation, configuration):
    return random.choice([n for n in range(configuration.columns) if not observation.board[n]])
"""
GAMES, PEER_GAMES = 2000, 40


def _call(folder: Path, games: int) -> list[str]:
    (folder / "agent.py").write_text(AGENT)
    agent, output = str(folder / "agent.py"), folder / "played.jsonl"
    output.unlink(missing_ok=True)
    flags = f"--openings 0 --rounds {games // 2} --threads 1 --output {output}".split()
    return [str(BINARY), "connect", "play", agent, agent, *flags]


def measure(folder: Path) -> Iterator[tuple[str, float, str, float]]:
    """The seconds for one game from the empty board, with the command's start among them."""
    with contextlib.redirect_stdout(sys.stderr):
        from kaggle_environments import evaluate

    def ours() -> None:
        subprocess.check_output(_call(folder, GAMES))
        games = (folder / "played.jsonl").read_text()
        assert games.count("\n") == GAMES and "forfeit" not in games

    agents = [str(folder / "agent.py")] * 2
    peer = partial(evaluate, "connectx", agents, num_episodes=PEER_GAMES)
    times = race(3, {"ours": ours, "peer": peer})
    yield "A game of two agents", times["ours"] / GAMES, "`evaluate`", times["peer"] / PEER_GAMES


def growth(folder: Path) -> Iterator[tuple[int, float]]:
    """A number of games, and the most megabytes that the command took for them."""
    for games in (GAMES, 10 * GAMES):
        peak = 0
        with subprocess.Popen(_call(folder, games), stdout=subprocess.DEVNULL) as run:
            while run.poll() is None:
                status = Path(f"/proc/{run.pid}/status").read_text().split()
                peak = int(status[status.index("VmHWM:") + 1]) if "VmHWM:" in status else peak
                with contextlib.suppress(subprocess.TimeoutExpired):
                    run.wait(0.02)
        assert run.returncode == 0
        yield games, peak / 1000
