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
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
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


@pytest.mark.skipif(sys.platform == "win32", reason="signals")
def test_ctrl_c_ends_the_command():
    call = [sys.executable, "-m", "linecall", "connect", "audit"]
    with subprocess.Popen(call, stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(b"4455667\n" * 200_000)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
