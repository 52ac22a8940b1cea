"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from .. import _native
from .._results import Drawable
from .._values import Recorded, plain
from ..errors import ReadError
from ._arrays import one_board
from ._layouts import Layout, laid_out

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Self


def _check_player(name: str, player: int) -> None:
    if player not in (1, 2):
        raise ReadError("bad_field", f"{name}: expected 1 or 2, not {player!r}")


class Game(Drawable, Recorded):
    """A game in which the players alternate, and which stops at the first line.

    `first` makes the first of `moves`, on an empty board or on `start_board`. Games are equal if
    all of these are. Since a game changes, it is hashed by identity: use `key` in a table.
    """

    def __init__(
        self,
        *,
        rows: int = 6,
        columns: int = 7,
        x: int = 4,
        first: int = 1,
        moves: Iterable[int] = (),
        start_board: ArrayLike | None = None,
    ) -> None:
        self._rules = {"rows": rows, "columns": columns, "x": x, "first": first}
        self._start = None
        if start_board is not None:
            self._start = one_board(start_board, "cells", rows, columns)
        cells = None if self._start is None else self._start.tobytes()
        self._game = _native.Game(self._rules, cells)
        if isinstance(moves, str):
            hint = "connect.convert(text).moves gives those of a move string"
            raise ReadError("bad_field", f"moves: expected columns from 0, not text; {hint}")
        for column in moves:
            self.play(column)

    @classmethod
    def from_board(
        cls,
        board: ArrayLike,
        *,
        to_move: int | None = None,
        x: int = 4,
        layout: Layout | None = None,
        rows: int | None = None,
        columns: int | None = None,
    ) -> Self:
        """A game that goes on from a board, laid out as for `outcomes`.

        By default the player with one piece fewer is to move, or player 1 if they have as many.
        `rows` and `columns` size a flat board that is not 7×6.
        """
        if to_move is not None:
            _check_player("to_move", to_move)
        cells = one_board(board, layout, rows, columns)
        lead = int((cells == 1).sum()) - int((cells == 2).sum())
        if to_move is None and abs(lead) > 1:
            raise ReadError("no_position", "the pieces do not say whose turn it is; give to_move")
        first = (2 if lead == 1 else 1) if to_move is None else to_move
        rows, columns = cells.shape
        return cls(rows=rows, columns=columns, x=x, first=first, start_board=cells)

    def copy(self) -> Self:
        """A game that goes on by itself. It replays nothing."""
        other = object.__new__(type(self))
        other._rules, other._start, other._game = self._rules, self._start, self._game.copy()
        return other

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        return self._game.equals(other._game) if isinstance(other, Game) else NotImplemented

    __hash__ = object.__hash__

    def play(self, column: int) -> tuple[int, int]:
        """Drops a piece and returns its (row, column). An `IllegalMove` changes nothing."""
        return self._game.play(column)

    def undo(self) -> int | None:
        """Takes back the last move, if there is one, and returns its column."""
        return self._game.undo()

    def legal_columns(self) -> list[int]:
        """The columns that `play` accepts."""
        return self._game.legal_columns()

    def legal_mask(self) -> NDArray[np.bool_]:
        """For each column, whether `play` accepts it."""
        return self._game.legal_mask()

    def winning_columns(self, player: int | None = None) -> list[int]:
        """Where a piece of this player would make a line. By default it is the one to move."""
        if player is not None:
            _check_player("player", player)
        return self._game.winning_columns((player or self.to_move) == 1)

    @property
    def key(self) -> int:
        """The pieces and the turn as a number, which no other position of this size has."""
        return int.from_bytes(self._game.key(False), "little")

    @property
    def mirror_key(self) -> int:
        """The key of the position with left and right swapped."""
        return int.from_bytes(self._game.key(True), "little")

    def to_array(self, layout: Layout = "cells", *, player: int = 1) -> NDArray[np.int8]:
        """The board, laid out as for `outcomes`. `player=2` swaps the two players' pieces."""
        _check_player("player", player)
        cells = self._game.cells()
        return laid_out(cells if player == 1 else -cells % 3, layout)

    @property
    def to_move(self) -> int | None:
        """1 or 2; None once the game is over."""
        return self._game.to_move()

    @property
    def winner(self) -> int | None:
        """1 or 2, once that player has a line."""
        return self._game.winner()

    @property
    def ending(self) -> Literal["line", "draw", "unfinished"]:
        """How the game stands."""
        return "line" if self.winner else "unfinished" if self.to_move else "draw"

    @property
    def board(self) -> list[list[int]]:
        """The rows from the top, with 0 for an empty cell."""
        return [list(row) for row in self._game.rows()]

    @property
    def moves(self) -> list[int]:
        """The columns played so far."""
        return self._game.moves()

    def to_dict(self) -> dict[str, Any]:
        """The game as a record, which `audit` reads, and as the keywords of `Game`."""
        start = {} if self._start is None else {"start_board": self._start.tolist()}
        rules = {name: plain(value) for name, value in self._rules.items()}
        return {"moves": self.moves, **rules, **start}

    def _for_verbs(self) -> dict[str, Any]:
        cells = {"symbols": "0,1,2", "bottom_first": False, "column_major": False}
        return {**self.to_dict(), "base": 0, **({} if self._start is None else cells)}

    __getstate__ = to_dict

    def __setstate__(self, record: Mapping[str, Any]) -> None:
        Game.__init__(self, **record)

    def _drawing(self) -> tuple[str, list[str]]:
        sentences = {
            "line": f"Player {self.winner} has won.",
            "draw": "The game is drawn.",
            "unfinished": f"Player {self.to_move} is to move.",
        }
        return self._game.picture(), [sentences[self.ending]]

    def __repr__(self) -> str:
        return f"Game(moves={self.moves}, ending={self.ending!r}, winner={self.winner})"
