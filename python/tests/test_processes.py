"""Forks, caps on memory, and affinity. Each test has a process of its own."""

import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="fork, rlimits and affinity")

PRELUDE = """
import itertools, json, os, signal, sys, threading, time
from linecall import LinecallError, connect, dominoes

def in_child(work):
    if not (child := os.fork()):
        # A child that hangs must not outlive the test.
        signal.alarm(60)
        try:
            print(work())
        except LinecallError as error:
            print(error.code)
        sys.exit()
    assert os.waitpid(child, 0)[1] == 0
"""


def run(script, *arguments):
    call = [sys.executable, "-u", "-c", PRELUDE + script, *arguments]
    done = subprocess.run(call, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("verb", "name", "count"),
    [("audit", "games.txt", 100_000), ("audit", "games.zip", 100_000), ("solve", "games.txt", 300)],
)
def test_only_the_parent_goes_on_with_results_that_it_began(verb, name, count, tmp_path):
    (tmp_path / "games.txt").write_text("445566\n" * count)
    with zipfile.ZipFile(tmp_path / "games.zip", "w") as archive:
        archive.write(tmp_path / "games.txt", "games.txt")
    script = f"""
results = connect.{verb}_files(sys.argv[1], threads=2)
in_child(lambda: sum(result.ok for result in results))
next(results)
in_child(lambda: sum(result.ok for result in results))
in_child(results.close)
in_child(lambda: "exits")
print([result.record for result in results if result.ok] == list(range(2, {count} + 1)))
"""
    assert run(script, tmp_path / name) == [str(count), "forked", "None", "exits", "True"]


def test_a_child_can_use_a_solver_that_was_busy(tmp_path):
    script = """
solver = connect.Solver(threads=2, memory=8)
games = [{"moves": [0, 0, 1, 1, 2, 2], "columns": 10}, {"moves": [], "columns": 10}]
with open(sys.argv[1], "w") as file:
    print(*map(json.dumps, games), sep="\\n", file=file)
busy = solver.solve_files(sys.argv[1], budget=2**60)
next(busy)
# The table is held once the search has used the processor for a while.
start = time.process_time()
while time.process_time() < start + 0.3:
    time.sleep(0.01)
in_child(solver.clear)
in_child(lambda: solver.solve([], rows=4, columns=4).score)
"""
    # Four by four is a draw.
    assert run(script, tmp_path / "games.jsonl") == ["None", "0"]


CAPPED = """
import resource
import numpy as np, pandas, pyarrow
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 2**30, size + 2**30))
LIMIT = 2_097_152

def show(work):
    try:
        print(work())
    except LinecallError as error:
        print(error.code)

def codes(table):
    errors = pyarrow.table(table)["error"].to_pylist()
    return ",".join(str(error and error["code"]) for error in errors)
"""


@pytest.mark.parametrize(
    "value",
    [
        "[3] * (LIMIT + 1)",
        "['3'] * 15_000_000",
        "range(10**12)",
        "itertools.count()",
        "[[0] * 1000] * 1_000_000",
        "['3' * 1_000_000] * 1_000_000",
        "np.broadcast_to(np.int8(0), 10**10)",
        "np.broadcast_to(np.int8(0), (10**5, 10**5))",
        "np.zeros((10**6, 10**6, 0))",
    ],
)
def test_a_value_past_a_limit_is_refused_if_it_is_read(value):
    script = f"""
for verb in connect.audit, connect.judge, dominoes.judge:
    show(lambda: verb({value}))
show(lambda: connect.audit({{"moves": {value}}}))
records = [{{"policy": {value}, "moves": [3]}}, {{"moves": {value}}}, {{"moves": [3]}}]
print(codes(connect.audit_table(records)))
frame = pandas.DataFrame({{"moves": [[3]] * 3}})
frame["moves"].array[1] = {value}
print(codes(connect.audit_table(frame)))
"""
    assert run(CAPPED + script) == ["limit"] * 4 + ["None,limit,None"] * 2


def test_the_limit_holds_for_tables_and_for_play():
    script = """
print(connect.audit([3] * LIMIT).moves)
record = {"game": {"actions": [3], "policy": range(10**9)}}
print(connect.audit(record, map={"moves": "game.actions"}).moves)
show(lambda: connect.audit(record, map={"moves": "game.policy"}))
print(codes(connect.audit_table(pyarrow.table({"moves": [[3] * (LIMIT + 1), [3]]}))))
print(codes(connect.audit_table(np.broadcast_to(np.int8(3), (1, 10**10)))))
show(lambda: connect.audit_table(np.zeros((1, LIMIT + 1), np.int8), format="moves"))
show(lambda: dominoes.Hand([itertools.repeat(66), [12]]))
show(lambda: dominoes.Round(itertools.repeat([])))
import linecall
show(lambda: linecall.GameCheck().lastValid(itertools.count()))
"""
    assert run(CAPPED + script) == ["6", "1", "limit", "limit,None", *["limit"] * 4, "move_count"]


def test_all_cores_are_those_that_the_process_may_use():
    script = """
import numpy as np
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
threads = set()

class Cell(int):
    def __eq__(self, other):
        threads.add(threading.get_ident())
        return other == 0

boards = np.broadcast_to(np.array(Cell(), object), (2, 600, 600))
connect.outcomes(boards, layout="cells", threads=None)
print(len(threads))
"""
    assert run(script) == ["1"]
