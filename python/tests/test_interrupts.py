"""Ctrl-C stops work that would otherwise not end for hours."""

import signal
import subprocess
import sys

import pytest

# The timer's thread can only send the signal if the work has let go of the interpreter.
SCRIPT = """
import os, signal, threading
import numpy as np
from linecall import connect
signal.signal(signal.SIGINT, signal.default_int_handler)
{prepare}
try:
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    {work}
except KeyboardInterrupt:
    print("stopped")
"""
ENDLESS = "np.broadcast_to(np.zeros((1000, 1000), 'u1'), (200_000, 1000, 1000))"


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
@pytest.mark.parametrize(
    ("prepare", "work"),
    [
        ("", f"connect.outcomes({ENDLESS})"),
        ("", f"connect.outcomes({ENDLESS}, threads=2)"),
        ("", "connect.solve([], rows=10, columns=10, budget=2**70)"),
        ("", "connect.solve('5 5', rows=10, columns=10, budget=2**70)"),
        ("", "connect.scores(np.zeros((9, 10, 10)), budget=2**70)"),
        ("reader, writer = os.pipe()", "list(connect.audit_files(f'/dev/fd/{reader}'))"),
    ],
)
def test_ctrl_c(prepare, work):
    script = SCRIPT.format(prepare=prepare, work=work)
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60, check=True
    )
    assert done.stdout == b"stopped\n"


# Python raises KeyboardInterrupt as a function starts or a built-in returns, so each is tried.
AT_EACH_CALL = """
import itertools, sys
import numpy as np
from linecall import connect
boards = np.broadcast_to(np.zeros((1000, 1000), "u1"), (12, 1000, 1000))
connect.outcomes(boards, threads=2)
for stop_at in itertools.count():
    calls = itertools.count()
    def interrupt(frame, event, argument):
        if event in ("call", "c_return") and next(calls) == stop_at:
            raise KeyboardInterrupt
    try:
        sys.setprofile(interrupt)
        connect.outcomes(boards, threads=2)
        sys.setprofile(None)
        break
    except KeyboardInterrupt:
        pass
print(stop_at)
"""


def test_ctrl_c_at_any_moment_leaves_no_thread_waiting():
    call = [sys.executable, "-c", AT_EACH_CALL]
    done = subprocess.run(call, capture_output=True, timeout=120, check=True)
    assert int(done.stdout) > 10


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_ctrl_c_ends_the_command():
    call = [sys.executable, "-m", "linecall", "connect", "audit"]
    with subprocess.Popen(call, stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(b"4455667\n" * 200_000)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
