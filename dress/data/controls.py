"""Control values as tokens, which go before a source's own."""

from itertools import accumulate

from dress.config.controls import SCALES, Strength, Values

GRIDS = {
    name: [round(low + place * step, 2) for place in range(round((high - low) / step) + 1)]
    for name, (low, high, step) in SCALES.items()
}
# Each control has a token for "unset", and then one for each value.
*_STARTS, CONTROL_TOKENS = accumulate((len(grid) + 1 for grid in GRIDS.values()), initial=0)

_RATIOS = ("length", "similarity", "word_rank")  # a copy of the source has 1 for each
_DISTANCES = {"light": 0.5, "medium": 1.0, "strong": 1.5}


def nearest(name: str, value: float) -> float:
    return min(GRIDS[name], key=lambda each: round(abs(each - value), 6))


def control_ids(values: Values | None, first_id: int) -> list[int]:
    """One id for each control, counted from `first_id`; none for a model without controls."""
    if values is None:
        return []
    return [
        first_id + start + (0 if value is None else 1 + GRIDS[name].index(nearest(name, value)))
        for start, (name, value) in zip(_STARTS, values, strict=True)
    ]


def at_strength(values: Values, strength: Strength) -> Values:
    """`values` are the medium strength; the others lie nearer to a copy, or farther from it."""
    moved = {
        name: nearest(name, 1 + _DISTANCES[strength] * (value - 1))
        for name, value in values
        if name in _RATIOS and value is not None
    }
    return values.model_copy(update=moved)
