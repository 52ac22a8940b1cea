"""A train and a whole hand, move by move. An `IllegalMove` changes nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from .. import _native
from .._reading import check_names
from .._results import Drawable
from .._values import Recorded, listed_hands
from ..errors import ReadError
from ._verbs import RuleOptions

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Tile = int | str | Sequence[int]
Pair = tuple[int, int]
Move = dict[str, Any]


class Train(Drawable):
    """A line of tiles that grows at both ends."""

    def __init__(self, *, set: int = 9) -> None:
        self._set = set
        self._plays: list[tuple[Pair, int | None]] = []
        self._train = _native.Train({"set": set})

    def play(self, tile: Tile, *, on: int | None = None) -> None:
        """Lays a tile wherever it fits, or on the end that shows the number `on`."""
        self._plays.append((self._train.play(tile, on), on))

    def fits(self, tile: Tile) -> bool:
        """Whether `play` would accept the tile."""
        return self._train.fits(tile)

    def fitting_tiles(self) -> list[Pair]:
        """Every tile of the set that fits."""
        return self._train.fitting_tiles()

    @property
    def open_ends(self) -> list[Pair]:
        """Every possible pair of open ends."""
        return self._train.open_ends()

    @property
    def layout(self) -> list[Pair]:
        """One legal layout, from left to right."""
        return self._train.layout()

    def __getstate__(self) -> dict[str, Any]:
        return {"set": self._set, "plays": self._plays}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        Train.__init__(self, set=state["set"])
        for tile, on in state["plays"]:
            self.play(tile, on=on)

    def _drawing(self) -> tuple[str, list[str]]:
        return self._train.picture(), [] if self._plays else ["No tile is laid yet."]

    def __repr__(self) -> str:
        return f"Train(layout={self.layout}, open_ends={self.open_ends})"


class HandResult(NamedTuple):
    """`out` or `blocked`; the winning seat or team, or None for a tie; and its points."""

    ending: str
    winner: int | None
    points: int


class DealtHand(Drawable, Recorded):
    """What `Hand` and `Round` share. They differ in how they write moves and show the table."""

    _IS_LINE: ClassVar[bool]

    def __init__(self, hands: Iterable[Iterable[Tile]], **options: Unpack[RuleOptions]) -> None:
        check_names(options, RuleOptions.__annotations__)
        self._round = _native.Round(listed_hands(hands), {**options}, self._IS_LINE)
        self._deal: dict[str, Any] = {**options, "hands": self.held}

    def apply(self, move: Mapping[str, Any]) -> Move | None:
        raise NotImplementedError

    def _moves(self) -> list[Move]:
        raise NotImplementedError

    def _picture(self) -> str:
        raise NotImplementedError

    def pass_turn(self, seat: int) -> None:
        """Passes, for a seat that can neither play nor draw."""
        self.apply({"player": seat, "pass": True})

    def draw(self, seat: int, tile: Tile) -> None:
        """Takes this tile of the boneyard. The caller does the shuffling."""
        self.apply({"player": seat, "draw": tile})

    def copy(self) -> Self:
        """A hand that goes on by itself. It replays nothing."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _round=self._round.copy())
        return other

    __copy__ = copy

    @property
    def turn(self) -> int | None:
        """Whose turn it is; None while anyone may open, and once the hand is over."""
        return self._round.turn()

    @property
    def result(self) -> HandResult | None:
        """The result, once the hand is over."""
        result = self._round.result()
        return None if result is None else HandResult(*result)

    @property
    def held(self) -> list[list[Pair]]:
        """The tiles of each seat."""
        return self._round.held()

    @property
    def boneyard(self) -> list[Pair]:
        """The tiles that were neither dealt nor drawn."""
        return self._round.boneyard()

    def to_dict(self) -> dict[str, Any]:
        """The hand as a record, which `audit` reads."""
        return {**deepcopy(self._deal), "moves": self._moves()}

    __getstate__ = to_dict

    def __setstate__(self, record: Mapping[str, Any]) -> None:
        deal = {name: value for name, value in record.items() if name != "moves"}
        DealtHand.__init__(self, **deal)
        for move in record["moves"]:
            self.apply(move)

    def _drawing(self) -> tuple[str, list[str]]:
        mover = "Any seat" if self.turn is None else f"Seat {self.turn}"
        sentence = "The hand is over." if self.result else f"{mover} is to move."
        return self._picture(), [sentence]


def _move(seat: int, kind: str, tile: Pair | None, on: int | None) -> Move:
    move = {"player": seat, kind: True if tile is None else list(tile)}
    return move if on is None else {**move, "on": on}


class Hand(DealtHand):
    """A hand in a single line, from the deal to the score. The options are those of `audit`."""

    _IS_LINE = True
    # The moves as they were given, since the engine names every end. Copies share the tuple.
    _given: tuple[tuple[int, str, Pair | None, int | None], ...] = ()

    def play(self, seat: int, tile: Tile, *, on: int | None = None) -> None:
        """Lays a tile. `on`, the number covered, is needed if it matches two different ends."""
        self.apply({"player": seat, "tile": tile, "on": on})

    def apply(self, move: Mapping[str, Any]) -> None:
        """Makes a move written as in a record, such as one of `legal_moves`."""
        kinds = [kind for kind in ("tile", "draw") if move.get(kind) is not None]
        kinds += ["pass"] if move.get("pass") else []
        if len(kinds) != 1 or "player" not in move:
            raise ReadError("bad_field", "a move has a player, and just one of tile, pass and draw")
        made = self._round.apply_in_line(move["player"], kinds[0], move[kinds[0]], move.get("on"))
        self._given += (made,)

    def undo(self) -> Move | None:
        """Takes back the last move, if there is one, and returns it."""
        if not self._round.undo_in_line():
            return None
        last, self._given = self._given[-1], self._given[:-1]
        return _move(*last)

    def legal_moves(self) -> list[Move]:
        """Every move that `apply` accepts. A seat that must draw has one for each tile left."""
        return [_move(*parts) for parts in self._round.legal_moves_in_line()]

    @property
    def layout(self) -> list[Pair]:
        """The tiles on the table, from left to right."""
        return self._round.train().layout()

    @property
    def open_ends(self) -> list[Pair]:
        """The pair of open ends, in a list as for a `Train`."""
        return self._round.open_ends_in_line()

    def _moves(self) -> list[Move]:
        return [_move(*parts) for parts in self._given]

    def _picture(self) -> str:
        return self._round.train().picture()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"Hand(turn={self.turn}, open_ends={self.open_ends}, result={self.result})"
