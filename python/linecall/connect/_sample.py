"""Random positions, as a training set or as openings."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _native
from .._reading import Path
from .._results import Record
from ._solver import SolverOptions, new_solver

if TYPE_CHECKING:
    from typing_extensions import Unpack


class SampleOptions(SolverOptions, total=False):
    rows: int
    columns: int
    x: int
    count: int
    plies: int | str | tuple[int, int] | range
    seed: int
    balanced: bool
    label: bool
    budget: int


def sample(
    *,
    output: Path | None = None,
    force: bool = False,
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[SampleOptions],
) -> list[Record]:
    """Unfinished positions, no two equal or mirror images, spread evenly over their lengths.

    `plies` is one number of moves, or the fewest and the most. `balanced=True` takes only draws,
    and `label=True` adds `board`, `to_move` and `scores`. `output` is a `.jsonl`, `.csv`,
    `.parquet` or `.npz` file to write too, which replaces a file of another kind only with
    `force=True`. `progress` is called with how many there are and how many are wanted.
    """
    solver, others = new_solver({**options})
    keywords = solver._keywords(others, SampleOptions)
    return draw("connect sample", keywords, progress, output, force)


def draw(
    task: str,
    keywords: dict[str, Any],
    progress: Callable[[int, int], object] | None = None,
    output: Path | None = None,
    force: bool = False,
) -> list[Record]:
    keywords = {**keywords, "plies": _as_text(keywords.get("plies"))}
    path = None if output is None else os.fspath(output)
    drawn, notes = _native.sample(task, keywords, progress, path, force)
    for note in notes:
        logging.getLogger("linecall").warning("sample: %s", note)
    return [Record._of(*position) for position in drawn]


def _as_text(plies: Any) -> Any:
    if isinstance(plies, range) and plies.step == 1:
        return f"{plies.start}..{plies.stop - 1}"
    return "..".join(map(str, plies)) if isinstance(plies, tuple | list) else plies
