"""Seeded games and what a plain replay says of them, as an oracle for the tests of tables."""

import random


def has_line(board, row, column):
    for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
        run = 1
        for sign in 1, -1:
            r, c = row + sign * down, column + sign * across
            while 0 <= r < 6 and 0 <= c < 7 and board[r][c] == board[row][column]:
                run, r, c = run + 1, r + sign * down, c + sign * across
        if run >= 4:
            return True
    return False


def play(rng):
    """The moves, the last board from the top, and the winner or 0."""
    board, moves = [[0] * 7 for _ in range(6)], []
    while len(moves) < 42:
        column = rng.choice([column for column in range(7) if not board[0][column]])
        row = max(row for row in range(6) if not board[row][column])
        board[row][column] = 1 + len(moves) % 2
        moves.append(column)
        if has_line(board, row, column):
            return moves, board, board[row][column]
    return moves, board, 0


def data_set(count, seed=1):
    """Columns of games. Every tenth claims a wrong winner, and `truth` has the right one."""
    rng = random.Random(seed)
    moves, boards, truth = map(list, zip(*(play(rng) for _ in range(count)), strict=True))
    claims = [(won + 1) % 3 if index % 10 == 3 else won for index, won in enumerate(truth)]
    ids = [f"g{index}" for index in range(count)]
    return {"id": ids, "moves": moves, "winner": claims}, boards, truth


def expected(columns, truth):
    """The id, winner, number of moves and faults of each audit."""
    rows = zip(columns["id"], columns["moves"], columns["winner"], truth, strict=True)
    return [
        (name, won or None, len(moves), [] if claim == won else ["wrong_result"])
        for name, moves, claim, won in rows
    ]


def found(reports):
    """The same of some reports, or the code of an error."""
    return [
        report["error"]["code"]
        if report.get("error")
        else (
            report["id"],
            report["winner"],
            report["moves"],
            [f["code"] for f in report["faults"]],
        )
        for report in reports
    ]


def padded(games, pad=-1):
    return [moves + [pad] * (42 - len(moves)) for moves in games]
