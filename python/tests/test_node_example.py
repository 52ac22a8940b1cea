"""The manual's example of a server in Node runs as it is printed."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("node"), reason="there is no Node")
def test_node_keeps_one_process():
    (script,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/command-line.md").read_text(), re.S)
    built = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug")
    done = subprocess.run(
        ["node", "--input-type=module", "--eval", script],
        env={**os.environ, "PATH": f"{built}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.stdout.split(), done.stderr) == (["unfinished", "line"], "")
