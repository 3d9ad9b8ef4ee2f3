"""A search for the best control values that tries few of them."""

from collections.abc import Callable, Iterator
from functools import cache

from dress.config.controls import Values
from dress.data.controls import GRIDS

_START = Values(length=0.85, similarity=0.6, word_rank=0.75)
_STRIDES = (2, 1)  # in places on a control's grid
_SENTENCES = (None, 1, 2)


def climb(score: Callable[[Values], float], fixed: Values) -> Values:
    """Change one control at a time for as long as that gains, first in long strides."""
    score = cache(score)
    pinned = fixed.model_dump(exclude_unset=True)
    best = _START.model_copy(update=pinned)
    for stride in _STRIDES:
        last = None
        while best != last:
            last = best
            for name in (name for name in GRIDS if name not in pinned):
                # The first neighbour that gains is taken, since each try decodes the sample.
                while step := next(
                    (one for one in _neighbours(best, name, stride) if score(one) > score(best)),
                    None,
                ):
                    best = step
    return best


def _neighbours(values: Values, name: str, stride: int) -> Iterator[Values]:
    options: list[float | None] = [*_SENTENCES]
    if name != "sentences":
        grid = GRIDS[name]
        place = grid.index(getattr(values, name))
        options = [grid[at] for at in (place - stride, place + stride) if 0 <= at < len(grid)]
    return (values.model_copy(update={name: option}) for option in options)
