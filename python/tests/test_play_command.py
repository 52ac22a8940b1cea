"""`connect play` as a command: its schedule, bad bots, and its file."""

import json
import os
import resource
import shlex
import signal
import subprocess
import sys
import tarfile
import time
import zipfile
from pathlib import Path

import pytest
from linecall import connect

LEFTMOST = "def act(obs):\n    return obs.board.index(0)\n"
BOT = """import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    print(asked["board"].index(0), flush=True)
"""


def start(*arguments, **options):
    call = [sys.executable, "-m", "linecall", "connect", "play", *map(str, arguments)]
    pipe = subprocess.PIPE
    return subprocess.Popen(call, stdout=pipe, stderr=pipe, text=True, **options)


def play(*arguments, code=0, **options):
    """What it printed, on both streams."""
    with start(*arguments, **options) as run:
        printed = "".join(run.communicate(timeout=120))
    assert run.returncode == code, printed
    return printed


def games(path="games.jsonl"):
    lines = map(json.loads, Path(path).read_text().splitlines())
    return sorted(lines, key=lambda game: int(game["id"]))


def untimed(found):
    return [{**game, "seconds": None} for game in found]


def python(source):
    return shlex.join([sys.executable, "-c", source])


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, check=False)
    return state.stdout.strip()[:1] not in (b"", b"Z")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("left.py").write_text(LEFTMOST)


def test_every_pairing_plays_the_same_drawn_openings_from_both_sides():
    play("left.py", "greedy", f"bot={python(BOT)}", "--openings", 3, "-o", "games.jsonl")
    found = games()
    openings = {tuple(game["moves"][: game["given_moves"]]) for game in found}
    seats = {(*game["players"], *game["moves"][:4]) for game in found}
    assert [game["id"] for game in found] == [str(number) for number in range(1, 19)]
    assert (len(openings), len(seats)) == (3, 18)
    assert all(connect.solve(list(opening)).result == "draw" for opening in openings)
    assert all(len(game["seconds"]) == len(game["moves"]) for game in found)
    assert all(
        audit.ok and "result" in audit.checked for audit in connect.audit_files("games.jsonl")
    )


@pytest.mark.parametrize("size", [(6, 7, 4), (4, 5, 3), (9, 13, 5)])
def test_the_games_depend_on_the_seed_but_not_on_threads_or_shards(size):
    Path("lots.py").write_text(
        "import random\ndef act(o, c):\n"
        "    return random.choice([n for n in range(c.columns) if not o.board[n]])"
    )
    flags = ["--rows", size[0], "--columns", size[1], "-x", size[2], "--openings", 2]
    players = ["lots.py", "random", "solver:0.3", *flags]
    play(*players, "--threads", 1, "-o", "one.jsonl")
    play(*players, "--threads", 3, "-o", "three.jsonl")
    play(*players, "--seed", 1, "-o", "other.jsonl")
    for shard in ("2/2", "1/2"):
        play(*players, "--shard", shard, "-o", "shards.jsonl")
    one, three, other, shards = (
        untimed(games(f"{name}.jsonl")) for name in ("one", "three", "other", "shards")
    )
    assert len(one) == 12 and one == three == shards
    assert [game["moves"] for game in one] != [game["moves"] for game in other]


def test_a_gauntlet_and_openings_from_a_file():
    Path("openings.txt").write_text("4\n43\n")
    play("left.py", "random", "random", "--gauntlet", "--openings", "openings.txt", "-o", "g.jsonl")
    found = games("g.jsonl")
    assert {frozenset(game["players"]) - {"left"} for game in found} == {
        frozenset(["random"]),
        frozenset(["random-2"]),
    }
    assert [game["moves"][: game["given_moves"]] for game in found[::2]] == [[3], [3, 2]] * 2
    Path("openings.txt").write_text("44\n1212121\n")
    assert "openings.txt:2" in play("left.py", "random", "--openings", "openings.txt", code=2)


def test_agents_in_folders_and_archives_get_their_names():
    for folder in ("ann", "bo", "cy"):
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(LEFTMOST)
        Path(folder, "main.py").write_text("from helper import act\n")
    with tarfile.open("di.tar.gz", "w:gz") as archive:
        archive.add("ann", ".")
    with zipfile.ZipFile("ed.zip", "w") as archive:
        archive.writestr("main.py", LEFTMOST)
    players = ["ann/main.py", "bo/main.py", "cy", "di.tar.gz", "ed.zip", "Fay Li=left.py"]
    play(*players, "--gauntlet", "--openings", 0, "-o", "games.jsonl")
    assert [game["players"][1] for game in games()[::2]] == ["bo", "cy", "di", "ed", "Fay Li"]
    assert not any("forfeit" in game for game in games())


def test_alike_names_go_by_the_nearest_folder_that_differs():
    for path in ("ann/src/main.py", "bo/src/main.py", "cy/random.py"):
        Path(path).parent.mkdir(parents=True)
        Path(path).write_text(LEFTMOST)
    players = ["random", "ann/src/main.py", "bo/src/main.py", "cy/random.py", f"D E={python(BOT)}"]
    play(*players, "--gauntlet", "--openings", 0, "-o", "games.jsonl")
    others = ["ann", "bo", "cy", "D E"]
    assert [game["players"] for game in games()[::2]] == [["random", name] for name in others]


def test_no_game_sees_the_modules_or_the_working_folder_of_an_earlier_one():
    Path("ann/parts").mkdir(parents=True)
    Path("ann/parts/state.py").write_text("seen = []\n")
    start = "import os\nfrom parts import state\nstate.seen += [os.chdir('ann')]\n"
    Path("ann/main.py").write_text(f"{start}assert len(state.seen) == 1\n{LEFTMOST}")
    arguments = ["ann", "random", "--openings", 2, "--threads", 1, "-o", "games.jsonl"]
    play(*arguments)
    assert [game.get("forfeit") for game in games()] == [None] * 4
    Path("ann/parts/state.py").write_text("seen = []  # mended\n")
    assert "agent files" in play(*arguments, code=2)


@pytest.mark.parametrize(
    ("player", "why"),
    [
        ("absent.py", "there is no such file"),
        ("./absent", "cannot start"),
        (".", "no main.py"),
        ("solver:2", "a chance from 0 to 1"),
        ("'open", "no whole command"),
    ],
)
def test_what_is_no_player_is_refused_before_any_game(player, why):
    assert why in play(player, "random", "-o", "games.jsonl", code=2)
    assert not Path("games.jsonl").exists()


AGENT = "def act():\n    {}\n".format


@pytest.mark.parametrize(
    ("is_agent", "source", "cause", "log"),
    [
        (True, "import absent_library", "error", "No module named 'absent_library'"),
        (True, AGENT("import os; os.abort()"), "error", "SIGABRT"),
        (True, AGENT("raise SystemExit(0)"), "error", "SystemExit"),
        (True, AGENT("return input()"), "error", "EOFError"),
        (True, AGENT("while True: print('spam')"), "timeout", "spam"),
        (True, AGENT("print(3); return '3'"), "illegal_move", "Kaggle takes only a Python int"),
        (False, "import sys; sys.exit('no more')", "error", "no more"),
        (False, "import os, time; os.fork() or time.sleep(99)", "error", "exit status: 0"),
        (False, "import time; time.sleep(99)", "timeout", "did not answer"),
        (False, "while True: print('x', end='')", "illegal_move", "no column"),
        (False, "import sys\nwhile True: sys.stderr.write('x')", "timeout", "xxx"),
        (False, "print('\\x1b[2J')", "illegal_move", "no column"),
        (False, "print(7)", "illegal_move", "the columns are 0 to 6"),
    ],
)
def test_a_bad_bot_costs_only_its_own_games(is_agent, source, cause, log):
    Path("bad.py").write_text(source)
    bad = "bad.py" if is_agent else f"bad={python(source)}"
    clock = ["--move-time", 0.4, "--overage", 0.1] if cause == "timeout" else []
    printed = play(bad, "random", "greedy", "--openings", 0, *clock, "-o", "games.jsonl")
    assert "bad: fails a trial move" in printed and log in printed and "\x1b" not in printed
    assert [game.get("forfeit") for game in games()] == [cause] * 4 + [None] * 2
    for game in games()[:4]:
        assert game["players"][game["winner"] - 1] != "bad"
        assert log in game["log"] and len(game["log"]) < 2200
    assert all(audit.ok for audit in connect.audit_files("games.jsonl"))


def test_the_bank_pays_for_loading_and_for_what_goes_over():
    slow = "import time\ntime.sleep(0.3)\ndef act(o):\n    time.sleep(0.4)\n    return o.step % 7"
    Path("slow.py").write_text(slow)
    # The first move takes 0.6 from the bank and the next 0.3, so the third is too late.
    play(
        "slow.py",
        "left.py",
        "--openings",
        0,
        "--move-time",
        0.1,
        "--overage",
        1.15,
        "-o",
        "g.jsonl",
    )
    assert [(game["forfeit"], len(game["moves"])) for game in games("g.jsonl")] == [
        ("timeout", 4),
        ("timeout", 5),
    ]


@pytest.mark.skipif(not Path("/proc/self/schedstat").exists(), reason="only Linux counts waiting")
def test_waiting_for_a_core_is_not_charged():
    busy = "import time\ndef act():\n    end = time.process_time() + 0.2\n"
    Path("busy.py").write_text(busy + "    while time.process_time() < end: pass\n    return 9")

    def on_one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    flags = ["--openings", 3, "--threads", 6, "--move-time", 0.6, "--overage", 0]
    play("busy.py", "random", *flags, "-o", "games.jsonl", preexec_fn=on_one_core)
    assert [game["forfeit"] for game in games()] == ["illegal_move"] * 6


PARENT = """import os, subprocess, sys, time
sleep = [sys.executable, "-c", "import time; time.sleep(600)"]
sessions = [False, True] if sys.platform == "linux" else [False]
pids = [os.getpid(), *(subprocess.Popen(sleep, start_new_session=it).pid for it in sessions)]
print(*pids, file=open("pids", "a"), flush=True)
def act(obs):
    while os.path.exists("hang") and len(open("games.jsonl").readlines()) >= 3:
        time.sleep(0.01)
    return obs.board.index(0)
"""


def test_a_killed_run_leaves_no_process_and_goes_on():
    Path("parent.py").write_text(PARENT)
    Path("hang").touch()
    Path("games.jsonl").touch()
    arguments = ["parent.py", "greedy", "--openings", 3, "--threads", 1, "-o", "games.jsonl"]
    with start(*arguments) as run:
        wait_until(lambda: Path("pids").exists() and Path("pids").read_text().count("\n") == 5)
        assert "another run is writing it" in play(*arguments, code=2)
        run.send_signal(signal.SIGKILL)
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())))

    before = Path("games.jsonl").read_text()
    Path("games.jsonl").write_text(before + before[:40])
    Path("hang").unlink()
    assert "it has 3 of the 6 games already" in play(*arguments)
    assert Path("games.jsonl").read_text().startswith(before)
    assert not any(map(is_running, Path("pids").read_text().split()))
    play(*arguments[:-1], "whole.jsonl")
    assert untimed(games()) == untimed(games("whole.jsonl"))


def test_a_full_disk_loses_no_game():
    def with_little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    arguments = ["random", "greedy", "-o", "games.jsonl"]
    assert "the same command goes on" in play(*arguments, code=2, preexec_fn=with_little_room)
    before = games()
    play(*arguments)
    assert 0 < len(before) < len(games()) == 20 and all(game in games() for game in before)


def test_a_file_of_another_run_is_spared():
    arguments = ["left.py", "greedy", "-o", "games.jsonl"]
    standings = play(*arguments)
    before = Path("games.jsonl").read_text()
    assert play(*arguments).startswith(standings)
    for flags in (["--seed", 1], ["--openings", 11], ["--move-time", 1], ["random"], ["-x", 3]):
        assert "--force" in play(*arguments, *flags, code=2)
    Path("left.py").write_text(LEFTMOST + "# mended")
    assert "agent files" in play(*arguments, code=2)
    assert Path("games.jsonl").read_text() == before

    Path("games.jsonl").write_text('{"id":"mine","moves":[3]}')
    assert "no game that this command wrote" in play(*arguments, code=2)
    play(*arguments, "--force")
    assert len(games()) == 20
