"""Dominoes: the last valid move, whole hands, matches, and trains from loose tiles.

A tile is written 64, "6-4" or (6, 4). Moves and seats count from 0.
"""

from ._play import Hand, HandResult, Train
from ._results import Audit, Deduction, MatchFault, Reconstruction, Review, Solution, Verdict
from ._rounds import Match, Round, SeatView
from ._solver import (
    deduce,
    deduce_files,
    deduce_table,
    review,
    review_files,
    review_table,
    solve,
    solve_files,
    solve_table,
)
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
    "Deduction",
    "Hand",
    "HandResult",
    "Match",
    "MatchFault",
    "Reconstruction",
    "Review",
    "Round",
    "SeatView",
    "Solution",
    "Train",
    "Verdict",
    "audit",
    "audit_files",
    "audit_table",
    "convert",
    "convert_files",
    "convert_table",
    "deduce",
    "deduce_files",
    "deduce_table",
    "judge",
    "judge_files",
    "judge_table",
    "reconstruct",
    "reconstruct_files",
    "reconstruct_table",
    "review",
    "review_files",
    "review_table",
    "solve",
    "solve_files",
    "solve_table",
]
