"""Connect X: who has X in a row, whether a record is true, how a board came about, and who wins.

Rows, columns and moves count from 0, and row 0 is the top.
"""

from ._arena import grade, grade_files, grade_summary, grade_table, play
from ._arrays import outcomes
from ._game import Game
from ._results import Audit, Blunder, Grade, Line, Reconstruction, Review, Solution, Verdict
from ._review import cross_table, review, review_files, review_table, standings
from ._sample import sample
from ._solver import UNDECIDED, Solver, scores, solve, solve_files, solve_table
from ._step import Stepped, step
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
    "UNDECIDED",
    "Audit",
    "Blunder",
    "Game",
    "Grade",
    "Line",
    "Reconstruction",
    "Review",
    "Solution",
    "Solver",
    "Stepped",
    "Verdict",
    "audit",
    "audit_files",
    "audit_table",
    "convert",
    "convert_files",
    "convert_table",
    "cross_table",
    "grade",
    "grade_files",
    "grade_summary",
    "grade_table",
    "judge",
    "judge_files",
    "judge_table",
    "outcomes",
    "play",
    "reconstruct",
    "reconstruct_files",
    "reconstruct_table",
    "review",
    "review_files",
    "review_table",
    "sample",
    "scores",
    "solve",
    "solve_files",
    "solve_table",
    "standings",
    "step",
]
