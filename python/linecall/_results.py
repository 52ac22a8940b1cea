"""What every result has: the fields of its JSON Lines form, and a picture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from .errors import ReadError

if TYPE_CHECKING:
    from typing_extensions import Self


class Fault(NamedTuple):
    """A broken rule, and the index of the move that broke it if one did."""

    code: str
    move: int | None


class Drawable:
    """Draws itself with `print`, and in a notebook."""

    def _drawing(self) -> tuple[str, list[str]]:
        """The picture as JSON, and the sentences that go above it."""
        raise NotImplementedError

    def to_svg(self, *, numbers: bool = False) -> str:
        """The picture, as a whole SVG document. `numbers` puts its move's number on each piece."""
        return _native.draw(*self._drawing(), True, numbers)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return _native.draw(*self._drawing(), False, False).rstrip("\n")


class _Field:
    """A field as an attribute. `__getattr__` is far slower, as it follows a failed look-up."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, report: Report | None, owner: type | None = None) -> Any:
        if report is None or self._name not in report._fields:
            raise AttributeError(self._name)
        return report._fields[self._name]


class Report(Mapping[str, Any]):
    """One line of a JSON Lines report. It is a mapping, so `pandas.DataFrame` takes a list."""

    source: str
    record: int
    id: str | None
    source_line: int | None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name in cls.__annotations__:
            if not name.startswith("_") and not hasattr(cls, name):
                setattr(cls, name, _Field(name))

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        """The JSON Lines form."""
        return deepcopy(self._fields)

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        others = (name for name in super().__dir__() if hasattr(type(self), name))
        return sorted({*others, *vars(self), *self._fields})

    # Hidden from type checkers, so that they know only the attributes that a class declares.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            try:
                return self.__dict__["_fields"][name]
            except KeyError:
                raise AttributeError(f"{type(self).__name__} has no field {name!r}") from None


class _Shown(NamedTuple):
    """The evidence of a result that was unpickled."""

    exit_code: int
    sentences: list[str]
    picture: str

    def status(self) -> int:
        return self.exit_code

    def drawing(self) -> tuple[str, list[str]]:
        return self.picture, self.sentences


class Result(Report, Drawable):
    """The verdict on one record."""

    _headline: tuple[str, ...] = ()
    _evidence: _native.Evidence | _Shown

    def __init__(self, fields: dict[str, Any]) -> None:
        self._evidence = _Shown(*fields.pop("shown"))
        super().__init__(fields)

    @classmethod
    def _of(cls, fields: dict[str, Any], evidence: _native.Evidence) -> Self:
        result = cls.__new__(cls)
        result._fields = fields
        result._evidence = evidence
        return result

    @property
    def ok(self) -> bool:
        """Whether the record was decided and breaks no rule: the command's exit code 0."""
        return self._evidence.status() == 0

    def _drawing(self) -> tuple[str, list[str]]:
        return self._evidence.drawing()

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_evidence"}
        picture, sentences = self._drawing()
        status = self._evidence.status()
        return {**state, "_status": status, "_sentences": sentences, "_picture": picture}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        shown = (vars(self).pop(name) for name in ("_status", "_sentences", "_picture"))
        self._evidence = _Shown(*shown)

    def __repr__(self) -> str:
        shown = (name for name in self._headline if name in self)
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({fields})"


class Record(Result):
    """A record in linecall's own form, which every verb reads. `ok` is what its audit says."""

    def __repr__(self) -> str:
        return f"Record({ {name: value for name, value in self.items() if value is not None} })"


class Unreadable(Report):
    """Stands in a file's results for a record that could not be read."""

    ok = False

    def __init__(self, fields: dict[str, Any]) -> None:
        self._column: int | None = fields.pop("column")
        super().__init__(fields)

    @property
    def error(self) -> ReadError:
        """The cause and the place, ready to raise."""
        code, message, line = (self["error"][key] for key in ("code", "message", "line"))
        return ReadError(
            code, message, source=self.source, record=self.record, line=line, column=self._column
        )

    def __repr__(self) -> str:
        return f"Unreadable({self.error.code!r}, {str(self.error)!r})"
