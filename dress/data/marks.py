"""A source and an output as the judge reads them: word pieces, with what changed marked."""

from collections.abc import Sequence
from typing import NamedTuple

SHARED, DROPPED, ADDED = range(3)


class Encoded(NamedTuple):
    ids: list[int]  # of the source's and the output's word pieces
    marks: list[int]  # for each piece, whether the other side has it too


def mark_changes(ids: list[int], sides: Sequence[int | None]) -> Encoded:
    """A piece's side is 0 in the source, 1 in the output, and None if it only separates them."""
    pieces = list(zip(ids, sides, strict=True))
    found = [{piece for piece, own in pieces if own == side} for side in (0, 1)]
    marks = [
        SHARED if side is None or piece in found[1 - side] else (DROPPED, ADDED)[side]
        for piece, side in pieces
    ]
    return Encoded(ids, marks)
