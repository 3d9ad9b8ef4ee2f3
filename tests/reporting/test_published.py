"""The paper's printed figures, and the reasons that the reproduction table gives."""

import csv

import pytest

from dress.reporting.planned import printed
from dress.reporting.tables.edits import EDITS
from dress.reporting.tables.reproduction import edit_reason, score_reason
from dress.reporting.tables.wording import METRICS


def golden(shared, table):
    with (shared / "golden" / f"paper_{table}.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def cells(table):
    return [
        (dataset, system, (METRICS | EDITS).get(column, column), value)
        for dataset, rows in printed(table).items()
        for system, row in rows
        for column, value in row.items()
    ]


def test_table1_is_the_print(shared):
    assert cells("table1") == [
        (row["dataset"].lower(), row["system"], row["metric"], float(row["printed"]))
        for row in golden(shared, "table1")
    ]


def test_table2_is_the_print(shared):
    marks = {"none": "", "*": "*", "**": "**"}
    assert cells("table2") == [
        (
            row["dataset"].lower(),
            row["system"],
            row["aspect"],
            row["printed_mean"] + marks[row["significance"]],
        )
        for row in golden(shared, "table2")
    ]


def test_table4_is_the_print(shared):
    assert cells("table4") == [
        ("newsela", row["system"], row["column"], float(row["printed"]))
        for row in golden(shared, "table4")
    ]


@pytest.mark.parametrize(
    ("explain", "cell", "reason"),
    [
        (score_reason, ("DRESS", "bleu", 23.21, 23.2572), "released file"),
        (score_reason, ("DRESS", "bleu", 23.21, 25.0), "no known reason"),
        (score_reason, ("Hybrid", "sari", 30.0, 30.1), "no known reason"),
        (edit_reason, ("Hybrid", "ter", 0.9, 0.4866), "sides exchanged"),
        (edit_reason, ("Hybrid", "ter", 0.9, 0.7), "no known reason"),
        (edit_reason, ("DRESS", "del", 8.53, 8.9304), "divisor (8.53)"),
        (edit_reason, ("DRESS", "sub", 1.37, 1.39), "divisor (1.33), TER search"),
        (edit_reason, ("DRESS", "del", 8.53, 9.5), "no known reason"),
    ],
)
def test_a_reason_is_given_only_for_the_value_that_it_explains(explain, cell, reason):
    assert explain(*cell) == reason
