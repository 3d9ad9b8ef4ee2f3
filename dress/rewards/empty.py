"""An empty output earns nothing from a model, whatever the model makes of it."""

from collections.abc import Iterable, Sequence

from dress.extensions import Rewrite


def zero_if_empty(values: Iterable[float], rewrites: Sequence[Rewrite]) -> list[float]:
    return [value if one.output else 0.0 for value, one in zip(values, rewrites, strict=True)]
