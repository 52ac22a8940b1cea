"""Games between programs, and the grades of their moves."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from .. import _native
from .._reading import Path, Verb
from .._results import Record, Unreadable
from .._table import Table
from ..errors import ReadError
from ._results import Grade
from ._sample import draw
from ._solver import SolverOptions, TimedOptions, as_position, new_solver

if TYPE_CHECKING:
    from typing_extensions import Unpack

Player = str | os.PathLike[str] | Callable[..., object]


class PlayerOptions(TypedDict, total=False):
    move_time: float
    overage: float
    python: Path
    seed: int


class PlayOptions(PlayerOptions, SolverOptions, total=False):
    rows: int
    columns: int
    x: int
    openings: int | Path
    rounds: int
    gauntlet: bool
    shard: str | tuple[int, int]


class GradeOptions(PlayerOptions, TimedOptions, SolverOptions): ...


class _NativeOptions(GradeOptions):
    solver: _native.Solver
    examinee: _native.Examinee


_GRADE = Verb("connect grade", Grade, _NativeOptions)


def _entry(player: Player, name: str | None = None) -> tuple[str | None, object]:
    if isinstance(player, str | os.PathLike):
        return name, os.fspath(player)
    if not callable(player):
        raise TypeError(f"a player is text, a path or a function, not {type(player).__name__}")
    return name, player


def _keywords(options: dict[str, Any], known: type) -> dict[str, Any]:
    solver, others = new_solver({"python": sys.executable or None, **options})
    for name, value in others.items():
        if isinstance(value, os.PathLike):
            others[name] = os.fspath(value)
    return solver._keywords(others, known)


def play(
    *players: Player | Iterable[Player] | Mapping[str, Player],
    output: Path | None = None,
    force: bool = False,
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[PlayOptions],
) -> list[Record]:
    """Runs a tournament, and gives its games by id, as `standings` and `review` take them.

    A player is as the command takes it, or a function that is called as a Kaggle agent is. Give
    them one by one, in a list, or in a dict by their names. They run with your rights: this is no
    sandbox. `output` is a file of JSON Lines that gets each game as it ends, and from which the
    same call goes on. `progress` is called with how many games are played, and of how many.
    """
    entries = []
    for given in players:
        if isinstance(given, Mapping):
            entries += [_entry(player, str(name)) for name, player in given.items()]
        elif isinstance(given, str | os.PathLike) or callable(given):
            entries.append(_entry(given))
        else:
            entries += map(_entry, given)
    keywords = _keywords({**options}, PlayOptions)
    if not isinstance(keywords.get("openings") or 0, int | str):
        raise TypeError("openings is a number, or the path of a file that has the moves of each")
    if isinstance(keywords.get("shard"), tuple):
        keywords["shard"] = "/".join(map(str, keywords["shard"]))
    path = None if output is None else os.fspath(output)
    if path and os.path.splitext(path)[1].lower() not in ("", ".jsonl", ".ndjson"):
        raise ReadError("bad_field", "output must end in .jsonl; convert writes the other forms")
    games = _native.play_games(entries, keywords, progress, path, force)
    return sorted((Record._of(*game) for game in games), key=lambda game: int(game["id"]))


def _examined(player: Player, options: dict[str, Any]) -> dict[str, Any]:
    keywords = _keywords(options, GradeOptions)
    return {**keywords, "examinee": _native.examinee(_entry(player), keywords)}


def grade(
    player: Player,
    positions: Iterable[object] | None = None,
    *,
    count: int | None = None,
    plies: int | str | tuple[int, int] | range | None = None,
    **options: Unpack[GradeOptions],
) -> list[Grade]:
    """Asks a player for a move in each position, and says whether it keeps the result.

    The player is as for `play`, and each position as for `solve`. With `count` in their place, it
    draws so many at random, with `plies` moves. `grade_summary` gives the totals.
    """
    if (positions is None) == (count is None) or (count is None and plies is not None):
        raise TypeError("give either positions, or a count and perhaps plies")
    keywords = _examined(player, {**options})
    if positions is None:
        positions = draw(_GRADE.task, {**keywords, "count": count, "plies": plies})
    elif isinstance(positions, str | Mapping):
        positions = [positions]
    return [_GRADE.on_record(as_position(position), keywords) for position in positions]


def grade_files(
    player: Player, *paths: Path, **options: Unpack[GradeOptions]
) -> Iterator[Grade | Unreadable]:
    """`grade` on each record of files and folders, lazily."""
    return _GRADE.on_files(paths, _examined(player, {**options}))


def grade_table(player: Player, data: object, **options: Unpack[GradeOptions]) -> Table:
    """`grade` on each row of a data frame, a list of records or an array."""
    return _GRADE.on_table(data, _examined(player, {**options}))


def grade_summary(grades: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A row of totals for each phase, and one for all. Unreadable positions do not count."""
    return _native.grade_rows(dict(grade) for grade in grades if not grade.get("error"))
