"""Checking filled sheets against their key."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path

from dress.errors import UserError
from dress.evaluation.ratings.study import QUESTIONS, Aspect, Rating, Study
from dress.text.tabular import Row, read_table

_COLUMNS: dict[str, Sequence[str]] = {
    "item": ("id", "item id"),
    "fluency": ("grammaticality", "grammar"),
    "adequacy": ("meaning",),
    "simplicity": (),
    "rater": ("rater id", "annotator", "worker id", "name"),
}
# A spreadsheet may write 4 as 4.00, 4,0, 4E+00 or '4.
_WHOLE_NUMBER = re.compile(r"'?\+?(\d{1,9})(?:[.,]0*)?(?:E\+0+)?", re.IGNORECASE)
_BEYOND_CHANCE = 30  # equal ratings; two people may well agree on a few items

log = logging.getLogger(__name__)


def import_sheets(key: Study, paths: Sequence[Path]) -> Study:
    """The study with these sheets' ratings. Raters are numbered in the order that they appear."""
    raters: dict[str | Path, int] = {}
    places: dict[tuple[str, int], str] = {}
    ratings = []
    for path in paths:
        for place, item, name, scores in _rated_rows(key, path):
            rater = raters.setdefault(name, len(raters) + 1)
            if (item, rater) in places:
                raise UserError(
                    f"{place}: a duplicate, as this rater has rated {item} in "
                    f"{places[item, rater]}. Remove one, or name each rater in the column 'rater'."
                )
            places[item, rater] = place
            ratings.append(Rating(item=item, rater=rater, scores=scores))
    _refuse_copies(raters, ratings)
    ratings.sort(key=lambda rating: (rating.rater, rating.item))
    return key.model_copy(update={"ratings": ratings})


def _refuse_copies(raters: dict[str | Path, int], ratings: list[Rating]) -> None:
    """A sheet without a name may be another's copy, or an earlier saving of it."""
    given: dict[int, set[tuple[str, str, int]]] = defaultdict(set)
    for rating in ratings:
        given[rating.rater] |= {(rating.item, *scored) for scored in rating.scores.items()}
    for first, second in permutations(raters, 2):
        part, whole = given[raters[first]], given[raters[second]]
        is_copy = part == whole or (part < whole and len(part) >= _BEYOND_CHANCE)
        if is_copy and (isinstance(first, Path) or isinstance(second, Path)):
            raise UserError(
                f"Every rating of {first} is also one of {second}, so they seem to be one sheet. "
                "Leave one out, or name each rater in the column 'rater'."
            )


def _rated_rows(key: Study, path: Path) -> Iterator[tuple[str, str, str | Path, dict[Aspect, int]]]:
    rows = read_table(path, _COLUMNS, optional=["rater"])
    rated = [row for row in rows if any(row[aspect.lower()] for aspect in QUESTIONS)]
    if not rated:
        raise UserError(f"{path} has no ratings. Fill it in, or leave it out.")
    names = {row["rater"].casefold() for row in rows} - {""}
    for row in rated:
        place = f"{path}, row {row.line}"
        item = _item(key, row, place)
        if len(names) > 1 and not row["rater"]:
            raise UserError(f"{place}: no rater is named, and the sheet has several.")
        # A name written once stands for the whole sheet; with none, the file is the rater.
        name = row["rater"].casefold() or next(iter(names), path.resolve())
        yield place, item, name, _scores(key, row, place)
    gaps = [r for r in rows if r["item"] and not all(r[aspect.lower()] for aspect in QUESTIONS)]
    if gaps:
        log.warning(
            f"warning: {path}: empty ratings in {len(gaps)} of {len(rows)} rows, first in row "
            f"{gaps[0].line}. They are left out of the means."
        )


def _item(key: Study, row: Row, place: str) -> str:
    item = row["item"].lower()
    if not item:
        raise UserError(f"{place}: ratings, but no item. Restore the item's name or drop the row.")
    if item not in key.items:
        raise UserError(
            f"{place}: the key has no item '{row['item']}'; its items are named like "
            f"'{next(iter(key.items))}'. Is the sheet from another export?"
        )
    return item


def _scores(key: Study, row: Row, place: str) -> dict[Aspect, int]:
    low, high = key.scale
    scores = {}
    for aspect in QUESTIONS:
        if cell := row[aspect.lower()]:
            number = _WHOLE_NUMBER.fullmatch(cell)
            if not (number and low <= int(number[1]) <= high):
                raise UserError(
                    f"{place}: {aspect.lower()} of {row['item']} is '{cell[:40]}'. "
                    f"Give a whole number from {low} to {high}, or leave the cell empty."
                )
            scores[aspect] = int(number[1])
    return scores
