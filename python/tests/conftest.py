import json
import subprocess
import sys

import pytest
from browsing import browser, opened  # noqa: F401


@pytest.fixture
def command():
    """Runs the command that the wheel ships, and returns its JSON lines."""

    def run(*arguments, text=""):
        call = [sys.executable, "-m", "linecall", *map(str, arguments), "--to", "jsonl"]
        done = subprocess.run(call, input=text, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode in (0, 1, 2), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
