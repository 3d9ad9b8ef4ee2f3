"""sacreBLEU's TER search, taken apart to tell the four kinds of edit from each other.

The parts are private to sacreBLEU; the tests hold their sum to its public total.
"""

from typing import NamedTuple

from sacrebleu.metrics import lib_ter


class Edits(NamedTuple):
    insertions: int = 0
    deletions: int = 0
    substitutions: int = 0
    shifts: int = 0


def count_edits(source: list[str], output: list[str]) -> Edits:
    """What the output did to the source, which plays the part of TER's reference."""
    if output == source:
        return Edits()
    if not source:
        return Edits(insertions=len(output))
    distance = lib_ter.BeamEditDistance(source)
    shifts = tried = 0
    while True:
        gain, shifted, tried = lib_ter._shift(output, source, distance, tried)
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            break
        output, shifts = shifted, shifts + 1
    # The trace turns the output into the source, so its `d` is our insertion.
    _, trace = distance(output)
    return Edits(trace.count("d"), trace.count("i"), trace.count("s"), shifts)
