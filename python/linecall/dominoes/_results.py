"""The results of the three verbs."""

from typing import Literal

from .._results import Fault, Result


class Verdict(Result):
    """The last valid move, and why the next one fails."""

    last_valid: int
    train: list[list[int]]
    ends: list[list[int]]
    repeats: int | None

    _headline = ("last_valid", "fault", "ends")

    @property
    def fault(self) -> Fault | None:
        """The first invalid move, if there is one."""
        return None if self["fault"] is None else Fault(**self["fault"])


class Audit(Result):
    """How a hand's legal moves end, and what is wrong with its record."""

    ending: Literal["out", "blocked", "unfinished", "ambiguous"]
    winner: int | None
    points: int | None
    right_under: list[str]
    explanation: str | None
    checked: list[Literal["moves", "result"]]

    _headline = ("ending", "winner", "points", "faults")

    @property
    def faults(self) -> list[Fault]:
        """A bad deal, or an illegal move and a wrong result, as far as there are any."""
        return [Fault(**fault) for fault in self["faults"]]


class Reconstruction(Result):
    """A train of the tiles, or why there is none. `length` and `proven` come with `longest`."""

    possible: bool
    train: list[list[int]] | None
    reason: str | None
    reason_code: str | None
    length: int
    proven: bool

    _headline = ("possible", "length", "proven", "train", "reason")
