"""The files of a new study: the key, and apart from it a sheet and a form for the raters."""

import csv
import io
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from dress.errors import UserError
from dress.evaluation.ratings.sampling import Pair
from dress.evaluation.ratings.study import QUESTIONS, Study, write_study
from dress.text.tabular import csv_cell
from dress.text.writing import write_text

KEY, SHEET, FORM = "key.json", "for-raters/sheet.csv", "for-raters/form.html"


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
