"""Dominoes: the last valid move, whole hands, matches, and trains from loose tiles.

A tile is written 64, "6-4" or (6, 4). Moves and seats count from 0.
"""

from ._play import Hand, HandResult, Train
from ._results import Audit, MatchFault, Reconstruction, Verdict
from ._rounds import Match, Round, SeatView
from ._verbs import (
    audit,
    audit_files,
    audit_table,
    convert,
    convert_files,
    convert_table,
    judge,
    judge_files,
    judge_table,
    reconstruct,
    reconstruct_files,
    reconstruct_table,
)

__all__ = [
    "Audit",
    "Hand",
    "HandResult",
    "Match",
    "MatchFault",
    "Reconstruction",
    "Round",
    "SeatView",
    "Train",
    "Verdict",
    "audit",
    "audit_files",
    "audit_table",
    "convert",
    "convert_files",
    "convert_table",
    "judge",
    "judge_files",
    "judge_table",
    "reconstruct",
    "reconstruct_files",
    "reconstruct_table",
]
