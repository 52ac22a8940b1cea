"""A game in progress."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from .. import _native
from .._results import Drawable


class Game(Drawable):
    """A game in which the players alternate, and which stops at the first line."""

    def __init__(self, *, rows: int = 6, columns: int = 7, x: int = 4, first: int = 1) -> None:
        self._rules = {"rows": rows, "columns": columns, "x": x, "first": first}
        self._game = _native.Game(self._rules)

    def play(self, column: int) -> tuple[int, int]:
        """Drops a piece and returns its (row, column). An `IllegalMove` changes nothing."""
        return self._game.play(column)

    def undo(self) -> int | None:
        """Takes back the last move, if there is one, and returns its column."""
        return self._game.undo()

    def legal_columns(self) -> list[int]:
        """The columns that `play` accepts."""
        return self._game.legal_columns()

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
        """The game as a record, which `audit` reads."""
        return {"moves": self.moves, **self._rules}

    __getstate__ = to_dict

    def __setstate__(self, record: Mapping[str, Any]) -> None:
        Game.__init__(self, **{name: value for name, value in record.items() if name != "moves"})
        for column in record["moves"]:
            self.play(column)

    def _drawing(self) -> tuple[str, list[str]]:
        sentences = {
            "line": f"Player {self.winner} has won.",
            "draw": "The game is drawn.",
            "unfinished": f"Player {self.to_move} is to move.",
        }
        return self._game.picture(), [sentences[self.ending]]

    def __repr__(self) -> str:
        return f"Game(moves={self.moves}, ending={self.ending!r}, winner={self.winner})"
