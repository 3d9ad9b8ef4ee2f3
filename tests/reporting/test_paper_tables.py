"""The tables of `report.tables`."""

import csv
import json
from contextlib import chdir
from pathlib import Path

import pytest

from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.text.writing import write_lines
from tests.reporting.typesetting import typeset
from tests.support import build_here, tiny_with

SOURCES = [f"The physician purchased {n} enormous residences near the river." for n in range(30)]
SIMPLE = [f"The doctor bought {n} big houses near the river." for n in range(30)]
OWN = {"complex": "complex.txt", "simple": "simple.txt"}
BASE = {
    "datasets": ["mine"],
    "corpora": {"mine": {"test": OWN, "further_tests": {"other": OWN}}},
    "outputs": {
        "Perfect": {"mine": "simple.txt", "mine.other": "simple.txt"},
        "Lazy": {"mine": "lazy.txt"},
    },
    "evaluate": {"resamples": 400},
}
TABLE = {
    "rows": [{"Perfect": "Ours_1 & 100% \\of a name that is far too long for it"}, "Lazy", "Copy"],
    "test_sets": [{"mine.other": "Other"}, "mine"],
    "columns": ["sari", {"fkgl": "Grade"}],
    "decimals": {"sari": 1},
    "caption": "Costs $5 & more",
    "label": "tab:own",
    "one_column": True,
    "bold": True,
    "baseline": "Copy",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, lines in ("complex", SOURCES), ("simple", SIMPLE), ("lazy", SIMPLE[:1] + SOURCES[1:]):
        write_lines(folder / f"{name}.txt", lines)
    with chdir(folder):
        build_here(scenario())
    return folder


def scenario(name="main", **changes):
    return tiny_with(Path(), **BASE, report={"tables": {name: TABLE | changes, "plain": {}}})


def test_it_has_the_chosen_rows_columns_and_marks(folder):
    with open(folder / "results/tables/main.csv") as file:
        ours, lazy, copy = csv.DictReader(file)
    scores = json.loads((folder / "results/metrics.json").read_text())["mine"]
    assert [title for title in ours if title.endswith(("SARI", "Grade"))] == [
        *("Other SARI", "Other Grade", "mine SARI", "mine Grade")
    ]
    assert (lazy["Other SARI"], lazy["mine SARI"]) == ("", f"{scores['Lazy']['sari']:.1f}")
    assert [row["mine SARI significance"] for row in (ours, lazy, copy)] == ["**", "", ""]
    latex = (folder / "results/tables/main.tex").read_text()
    assert latex.count(r"\textbf") == 4 and rf"\textbf{{{ours['mine Grade']}}}" in latex
    assert r"\label{tab:own}" in latex and "table*" not in latex


@pytest.mark.parametrize("size", ["10pt", "12pt"])
def test_it_fits_a_column_and_its_text_stays_text(folder, tmp_path, size):
    tables = [(folder / f"results/tables/{name}.tex").read_text() for name in ("main", "plain")]
    printed = " ".join(typeset(tmp_path, tables, f"{size},twocolumn").split())
    assert "Costs $5 & more" in printed and "Truncate" in printed
    assert "difference from Copy at p < 0.05" in printed


@pytest.mark.parametrize(
    "change", [{"rows": ["Copy", "Lazy"]}, {"columns": ["fkgl", "sari"]}, {"caption": "New"}]
)
def test_a_change_builds_that_table_alone(folder, change):
    with chdir(folder):
        before, after = (plan_from_files([scenario(**each)]).recipes for each in ({}, change))
    assert [after[each].label for each in after.keys() - before.keys()] == ["main"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rows": ["Lasy"]}, r"'report.tables.main.rows' has 'Lasy'.*Did you mean 'Lazy'"),
        ({"columns": ["meaning"]}, "main.columns' has 'meaning'"),
        ({"test_sets": ["asset"]}, "main.test_sets' has 'asset'"),
        ({"baseline": "Truncate"}, "main.baseline' has 'Truncate'"),
        ({"decimals": {"bleu": 1}}, "main.decimals' has 'bleu'"),
        ({"label": "a}b"}, "main.label'"),
        ({"columns": ["sari", "bleu", "fkgl", "copies"]}, "8 columns of numbers do not fit one"),
        ({"name": "table1"}, "that name is taken"),
        ({"name": "../x"}, "the name '../x'"),
    ],
)
def test_a_mistake_is_named_before_any_job(folder, change, message):
    with chdir(folder), pytest.raises(UserError, match=message):
        plan_from_files([scenario(**change)])
