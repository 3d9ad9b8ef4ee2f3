"""Examples for the judge that differ in one phrase, from lists of sound and wrong edits."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dress.data.breaking import Example


class Edit(NamedTuple):
    start: int
    end: int
    new: str

    def overlaps(self, other: "Edit") -> bool:
        return self.start < other.end and other.start < self.end


class Editable(NamedTuple):
    source: str
    sound: list[Edit]
    wrong: list[Edit]


def find_edit(source: str, written: str) -> Edit | None:
    """`old=>new`, at the first place where the source has `old` as whole words."""
    old, arrow, new = (part.strip() for part in written.partition("=>"))
    start, end = (r"\b" if edge.isalnum() else "" for edge in (old[:1], old[-1:]))
    match = re.search(start + re.escape(old) + end, source)
    return Edit(*match.span(), new) if old and arrow and match else None


def edited_examples(rows: Iterable[Editable], seed: int) -> Iterator[Example]:
    """Each wrong edit among some sound ones, and a sound output with about as many changes."""
    chance = random.Random(seed)
    for source, sound, wrong in rows:
        for error in wrong:
            shuffled = chance.sample(sound, len(sound))
            some = [edit for edit in shuffled if chance.random() < 0.6]
            yield Example(source, _applied(source, [error, *some]), 0.0, "edit")
            # One more, or the number of changes would give the false output away.
            more = [edit for edit in shuffled if edit not in some][:1]
            yield Example(source, _applied(source, [*some, *more]), 1.0, "sound")


def _applied(source: str, edits: Sequence[Edit]) -> str:
    """Of edits that overlap, the first is made."""
    made: list[Edit] = []
    for edit in edits:
        if not any(map(edit.overlaps, made)):
            made.append(edit)
    for start, end, new in sorted(made, reverse=True):
        source = source[:start] + new + source[end:]
    return re.sub(r" (?=[,.;:](?: |$))", "", " ".join(source.split()))
