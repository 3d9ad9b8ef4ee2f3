"""A new study: a blind sample of outputs, its key, and a sheet and a form for the raters."""

import csv
import io
import logging
import random
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from dress.errors import UserError
from dress.evaluation.ratings.study import QUESTIONS, Item, Study, fingerprint, write_study
from dress.text.tabular import csv_cell
from dress.text.tokens import detokenize, looks_tokenized, normalize_tokens
from dress.text.writing import write_text

# Item names start with these, so that no spreadsheet takes one for a number or a date.
_CONSONANTS = "bcdfghjkmnpqrstvwxz"

KEY, SHEET, FORM = "key.json", "for-raters/sheet.csv", "for-raters/form.html"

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
