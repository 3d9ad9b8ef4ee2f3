"""The raters' sheets: a blind sample of outputs to rate, and checking filled ones by its key."""

import csv
import io
import logging
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from dress.errors import UserError
from dress.evaluation.ratings.study import (
    QUESTIONS,
    Aspect,
    Item,
    Rating,
    Study,
    fingerprint,
    write_study,
)
from dress.text.tabular import Row, csv_cell, read_table
from dress.text.tokens import detokenize, looks_tokenized, normalize_tokens
from dress.text.writing import write_text

# Item names start with these, so that no spreadsheet takes one for a number or a date.
_CONSONANTS = "bcdfghjkmnpqrstvwxz"

KEY, SHEET, FORM = "key.json", "for-raters/sheet.csv", "for-raters/form.html"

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


class Pair(NamedTuple):
    """All that a rater sees of an item."""

    item: str
    source: str
    output: str


def sample(
    sources: Sequence[str],
    systems: Mapping[str, Sequence[str]],
    sentences: int,
    seed: int,
    lowercase: bool = False,
) -> tuple[Study, list[list[Pair]]]:
    """The key, and the items of each sampled sentence. Both levels are in random order."""
    sources = _readable(sources, lowercase)
    systems = {name: _readable(lines, lowercase) for name, lines in systems.items()}
    _warn_of_telling_case(systems)
    usable = [index for index, source in enumerate(sources) if source]
    if not usable:
        raise UserError("The source file has no sentences to rate.")
    chosen = random.Random(seed).sample(usable, min(sentences, len(usable)))
    texts = [(sources[i], {name: lines[i] for name, lines in systems.items()}) for i in chosen]
    # Seeded with the texts too, so that another export has other item names and another order.
    generator = random.Random(ascii((seed, chosen, texts)))
    prefix = "".join(generator.choices(_CONSONANTS, k=4))
    items: dict[str, Item] = {}
    groups: list[list[Pair]] = []
    for index, (source, outputs) in zip(chosen, texts, strict=True):
        distinct = list(dict.fromkeys(outputs.values()))
        generator.shuffle(distinct)
        groups.append([])
        for output in distinct:
            name = f"{prefix}-{len(items) + 1:03}"
            writers = [system for system in outputs if outputs[system] == output]
            items[name] = Item(line=index + 1, systems=writers, fingerprint=fingerprint(output))
            groups[-1].append(Pair(name, source, output))
    return Study(seed=seed, systems=list(systems), items=items), groups


def _readable(lines: Sequence[str], lowercase: bool) -> list[str]:
    """Spaced punctuation would give a system away, and cost it fluency."""
    if looks_tokenized(lines):
        lines = [detokenize(normalize_tokens(line.split())) for line in lines]
    return [" ".join((line.lower() if lowercase else line).split()) for line in lines]


def _warn_of_telling_case(systems: Mapping[str, Sequence[str]]) -> None:
    # Most lines, not all: a placeholder or UNK has capitals in any case.
    lower = [
        name for name, lines in systems.items() if 2 * sum(map(str.islower, lines)) > len(lines)
    ]
    if 0 < len(lower) < len(systems):
        log.warning(
            "warning: raters can tell %s from the other systems by the lack of capital letters. "
            "Export with --lowercase to show all in one case.",
            ", ".join(lower),
        )


def export(folder: Path, key: Study, groups: list[list[Pair]]) -> None:
    for name in (KEY, SHEET, FORM):
        if (folder / name).exists():
            raise UserError(
                f"{folder / name} exists, and ratings may depend on it. "
                "Choose another folder with --out."
            )
    sheet, form = _sheet(groups), _form(key, groups)
    write_study(folder / KEY, key)  # first: a sheet is worthless without it
    write_text(folder / SHEET, sheet)
    write_text(folder / FORM, form)


def _sheet(groups: list[list[Pair]]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without this mark, Excel does not read the file as UTF-8
    # Quoted throughout, or a spreadsheet that splits at semicolons would cut into the sentences.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    aspects = [aspect.lower() for aspect in QUESTIONS]
    writer.writerow(["item", "original", "rewrite", *aspects, "rater"])
    for group in groups:
        writer.writerows([*map(csv_cell, pair), *[""] * (len(aspects) + 1)] for pair in group)
    return text.getvalue()


def _form(key: Study, groups: list[list[Pair]]) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = files("dress.evaluation.ratings").joinpath("form.html").read_text("utf-8")
    low, high = key.scale
    return environment.from_string(template).render(
        groups=groups, questions=QUESTIONS, scale=range(low, high + 1)
    )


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
