"""A hand of any game, and a match, move by move. An `IllegalMove` changes nothing."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _native
from .._reading import check_names
from .._results import Drawable
from .._values import Recorded
from ._play import DealtHand, Move, Pair, Tile
from ._results import Award
from ._verbs import NextLead, RuleOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Round(DealtHand):
    """A hand under any rules, the Fives games among them. The options are those of `audit`."""

    _IS_LINE = False

    def play(self, seat: int, tile: Tile, *, on: Tile | None = None) -> int:
        """Lays a tile on a number, a tile, "left" or "right", and returns what its count scores."""
        return int(self.apply({"player": seat, "tile": tile, "on": on}).get("score", 0))

    def apply(self, move: Mapping[str, Any]) -> Move:
        """Makes a move written as in a record, and returns it with its end and its true score."""
        return self._round.apply(move)

    def undo(self) -> Move | None:
        """Takes back the last move, if there is one, and returns it."""
        return self._round.undo()

    def legal_moves(self) -> list[Move]:
        """Every move that leaves a different game, each with what it would score."""
        return self._round.legal_moves()

    @property
    def count(self) -> int:
        """The sum of the ends that count."""
        return self._round.count()

    @property
    def scored(self) -> list[int]:
        """What each side has scored in play. The points of the hand's end are in `result`."""
        return self._round.scored()

    @property
    def awards(self) -> list[Award]:
        """Each thing that has scored, in order."""
        return self._round.awards()

    @property
    def layout(self) -> list[tuple[Pair, int | None]]:
        """Each tile as played, inner number first, with the index of the one that it touches."""
        return self._round.layout()

    @property
    def open_ends(self) -> list[tuple[Pair, int]]:
        """Each end that can be played on, as its tile and its number."""
        return self._round.open_ends()

    def _moves(self) -> list[Move]:
        return self._round.moves()

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        # A later move may say left or right.
        if self._round.is_lead_reversed():
            state["moves"][0]["tile"] = sorted(state["moves"][0]["tile"], reverse=True)
        return state

    def _picture(self) -> str:
        return self._round.picture()

    def __repr__(self) -> str:
        return f"Round(turn={self.turn}, scored={self.scored}, result={self.result})"


class SeatView(NamedTuple):
    """All that one seat may know. `boneyard` and `tiles_held` are counts."""

    seat: int
    round: int
    turn: int | None
    held: list[Pair]
    tiles_held: list[int]
    boneyard: int
    layout: list[tuple[Pair, int | None]]
    open_ends: list[tuple[Pair, int]]
    moves: list[Move]
    legal_moves: list[Move]
    totals: list[int]


class Match(Drawable, Recorded):
    """A match that shuffles, deals and draws for itself.

    `players` is their number, or their names. Whoever knows the `seed` knows every deal, so by
    default it is a random one. The other options are those of `audit`.
    """

    def __init__(
        self,
        players: int | Sequence[str],
        *,
        target: int,
        seed: int | None = None,
        next_lead: NextLead | None = None,
        **options: Unpack[RuleOptions],
    ) -> None:
        check_names(options, RuleOptions.__annotations__)
        self._names = list(players) if isinstance(players, Sequence) else None
        seats = len(players) if isinstance(players, Sequence) else players
        seed = secrets.randbits(64) if seed is None else seed % 2**64
        settings = {**options, "target": target, "next_lead": next_lead}
        self._match = _native.Match(seats, seed, settings)
        self._start: dict[str, Any] = {**settings, "players": self._names or seats, "seed": seed}

    def apply(self, move: Mapping[str, Any]) -> Move:
        """Makes a move, such as one of `legal_moves`. A draw comes back with its tile."""
        return self._match.apply(move)

    def legal_moves(self) -> list[Move]:
        """The moves of the seat whose turn it is, each with what it would score."""
        return self._match.legal_moves()

    def view(self, seat: int) -> SeatView:
        """What a seat may know, and nothing else."""
        return SeatView(**self._match.view(seat))

    @property
    def turn(self) -> int | None:
        """Whose turn it is; None once the match is over."""
        return self._match.turn()

    @property
    def winner(self) -> int | None:
        """The seat or team that has reached the target."""
        return self._match.winner()

    @property
    def totals(self) -> list[int]:
        """What each side has."""
        return self._match.totals()

    def to_dict(self) -> dict[str, Any]:
        """The match as a record, which `audit` reads. It shows every seat's tiles."""
        record = self._match.record(self._names)
        return {name: value for name, value in record.items() if value is not None}

    def __getstate__(self) -> dict[str, Any]:
        moves = [move for hand in self.to_dict()["rounds"] for move in hand["moves"]]
        return {"start": self._start, "moves": moves}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        Match.__init__(self, **state["start"])
        for move in state["moves"]:
            self.apply({**move, "draw": True} if "draw" in move else move)

    def _drawing(self) -> tuple[str, list[str]]:
        state = "The match is over" if self.turn is None else f"Seat {self.turn} is to move"
        return self._match.picture(), [f"{state}. Totals: {', '.join(map(str, self.totals))}."]

    def __repr__(self) -> str:
        return f"Match(turn={self.turn}, totals={self.totals}, winner={self.winner})"
