"""A referee for Connect X and dominoes: every verdict with its evidence."""

from . import _native, connect, dominoes
from ._results import Fault, Record, Result, Unreadable
from ._statements import ConnectX, GameCheck
from ._table import Table
from .errors import ConstraintError, IllegalMove, InvalidBoard, LinecallError, ReadError

__version__ = _native.VERSION

__all__ = [
    "ConnectX",
    "ConstraintError",
    "Fault",
    "GameCheck",
    "IllegalMove",
    "InvalidBoard",
    "LinecallError",
    "ReadError",
    "Record",
    "Result",
    "Table",
    "Unreadable",
    "connect",
    "dominoes",
]
