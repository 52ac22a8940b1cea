"""Dominoes in a single line: the last valid move, whole hands, and trains from loose tiles.

A tile is written 64, "6-4" or (6, 4). Moves and seats count from 0.
"""

from ._play import Hand, HandResult, Train
from ._results import Audit, Reconstruction, Verdict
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
    "Reconstruction",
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
