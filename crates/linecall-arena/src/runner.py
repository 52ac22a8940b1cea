"""Runs a Kaggle ConnectX agent as Kaggle does. Usage: python runner.py AGENT.py

It reads a line of JSON for each move, or just the board's digits if nothing else has changed. It
answers with the column, `invalid` or `error`. Whatever the agent prints goes to standard error.
It needs only the standard library of Python 3.7.
"""

from __future__ import annotations

import sys

# Under `python -c`, a file in the working folder could stand in for one of the modules below.
if __name__ == "__main__" and sys.path[:1] == [""]:
    del sys.path[0]

import json
import os
import random
import threading
import traceback
from collections.abc import Callable
from types import CodeType
from typing import Any

# A board may come as a string of digits, which is read sooner than a list.
CELLS = bytes.maketrans(b"012", bytes(range(3)))


class Fields(dict):  # type: ignore[type-arg]
    """A dict whose keys are attributes too."""

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = vars(self)[name] = value


def fields(values: dict[str, Any]) -> Fields:
    """It keeps `values`, as its attributes."""
    made = Fields(values)
    object.__setattr__(made, "__dict__", values)
    return made


def whole(number: float) -> float:
    return int(number) if number == int(number) else number


class Seat:
    """What an agent is told beside the board. That seldom changes within a game."""

    def __init__(self, request: dict[str, Any], path: str | None = None) -> None:
        self.bank, self.mark = whole(request["bank"]), request["mark"]
        self.configuration = {
            "episodeSteps": max(1000, len(request["board"]) + 1),
            "actTimeout": whole(request["seconds"]),
            "runTimeout": 1200,
            "columns": request["columns"],
            "rows": request["rows"],
            "inarow": request["inarow"],
            "agentTimeout": whole(request["overage"]),
            "timeout": whole(request["seconds"]),
        }
        if path is not None:
            self.configuration["__raw_path__"] = path

    def answer(self, load: Callable[[], Any], cells: bytes) -> tuple[str, str]:
        """The answer of the agent that `load` gives, and what is wrong if that is no column."""
        observation = {
            "remainingOverageTime": self.bank,
            "step": len(cells) - cells.count(0),
            "board": list(cells),
            "mark": self.mark,
        }
        arguments = fields(observation), fields(self.configuration.copy())
        try:
            agent = load()
            count = getattr(getattr(agent, "__code__", None), "co_argcount", None)
            column = agent(*arguments[:count])
        except (Exception, SystemExit) as error:
            frames = error.__traceback__
            while frames and frames.tb_frame.f_globals is globals():
                frames = frames.tb_next
            return "error", "".join(traceback.format_exception(type(error), error, frames))
        if column is None or (isinstance(column, int) and not isinstance(column, bool)):
            return str(int(column or 0)), ""
        kind = f"{type(column).__module__}.{type(column).__name__}".replace("builtins.", "")
        return (
            "invalid",
            f"[it answered {column!r:.80}, a {kind}; Kaggle takes only a Python int]\n",
        )


def answer_of_function(function: Any, line: str) -> tuple[str, str]:
    request = json.loads(line)
    return Seat(request).answer(lambda: function, bytes(request["board"]))


class AgentFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(os.path.abspath(path))
        self.code: CodeType | None = None
        self.agent: Any = None
        self.other_modules = set(sys.modules)
        self.working_folder = os.getcwd()

    def forget(self) -> None:
        """Drops the agent and its own modules. Libraries stay, since they are slow to load."""
        self.agent = None
        os.chdir(self.working_folder)
        if len(sys.modules) == len(self.other_modules):
            return
        new = set(sys.modules) - self.other_modules
        own = set(filter(self.is_own, new))
        self.other_modules |= new - own
        for name in own:
            del sys.modules[name]

    def is_own(self, name: str) -> bool:
        start = os.path.join(self.folder, name.partition(".")[0])
        file = getattr(sys.modules[name], "__file__", None)
        if file is None:
            # A package with no __init__.py has only folders.
            return os.path.isdir(start) and start in getattr(
                sys.modules.get(name.partition(".")[0]), "__path__", ()
            )
        return str(file).startswith(start) and str(file).endswith(".py")

    def load(self) -> Any:
        if self.agent is not None:
            return self.agent
        if self.code is None:
            with open(self.path, encoding="utf-8") as file:
                self.code = compile(file.read(), self.path, "exec", dont_inherit=True)
        names: dict[str, Any] = {}
        sys.path.append(self.folder)
        try:
            exec(self.code, names)
        finally:
            sys.path.pop()
        callables = [value for value in names.values() if callable(value)]
        if not callables:
            raise TypeError(f"{self.path} has no function, so it has no agent")
        self.agent = callables[-1]
        return self.agent


def has_leftovers() -> bool:
    """Whether a thread or a child of the agent's would run on into the next game."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except (ChildProcessError, AttributeError):
        return threading.active_count() > 1
    return True


def serve(path: str) -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.argv = [path]
    file, game = AgentFile(path), None
    os.write(answers, b"ready\n")
    for line in requests:
        if line.startswith(b"{"):
            request = json.loads(line.decode())
            seat, cells = Seat(request, path), bytes(request["board"])
            if request["game"] != game:
                game = request["game"]
                file.forget()
                random.seed(request["seed"])
        else:
            cells = line.translate(CELLS, b"\n")
        word, complaint = seat.answer(file.load, cells)
        if complaint:
            os.write(2, complaint.encode(errors="backslashreplace"))
        os.write(answers, f"{word}{' +' * has_leftovers()}\n".encode())


if __name__ == "__main__":
    serve(sys.argv[1])
