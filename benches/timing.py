"""Sets pieces of work beside each other."""

from collections.abc import Callable, Mapping
from time import perf_counter


def race(rounds: int, entrants: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Each entrant's best time in seconds. They run in turns, as noise comes in spells."""
    best = dict.fromkeys(entrants, float("inf"))
    for _ in range(rounds):
        for name, work in entrants.items():
            start = perf_counter()
            work()
            best[name] = min(best[name], perf_counter() - start)
    return best
