"""Every score that the original scorers gave on public files."""

import csv
import json
from functools import cache

import pytest
from pytest import approx

from dress.evaluation.edits import count_lines, summarize_edits
from dress.evaluation.scorers import Scorer
from dress.metrics.sentence_sari import sentence_sari
from dress.reporting.tables.datasets import copy_rate
from dress.text.reading import read_lines

RELEASED = "XingxingZhang/dress/all-system-output"
TURK = "cocoxu/simplification/data/turkcorpus/test.8turkers.tok"
SETS = "feralvam/easse/easse/resources/data/test_sets"
FILES = {  # the source, then the references
    "Newsela": [f"{RELEASED}/Newsela/test/{name}" for name in ("Complex", "Reference")],
    "WikiSmall": [f"{RELEASED}/WikiSmall/test/{name}" for name in ("Complex", "Reference")],
    "WikiLarge": [f"{TURK}.norm", *(f"{TURK}.turk.{k}" for k in range(8))],
    "turkcorpus_test": [
        f"{SETS}/turkcorpus/test.truecase.detok.{end}"
        for end in ("orig", *(f"simp.{k}" for k in range(8)))
    ],
    "asset_test": [
        f"{SETS}/asset/asset.test.{end}" for end in ("orig", *(f"simp.{k}" for k in range(10)))
    ],
    "pwkp_test": [f"{SETS}/pwkp/pwkp.test.{end}" for end in ("orig", "simp")],
}


@pytest.fixture(scope="module")
def read(shared):
    return cache(lambda path: read_lines(shared / "mirror" / path))


def golden(shared, name, **wanted):
    rows = csv.DictReader(
        read_lines(shared / "golden" / f"{name}.tsv"), delimiter="\t", quoting=csv.QUOTE_NONE
    )
    return [row for row in rows if wanted.items() <= row.items()]


def count(read, variant, test_set, systems):
    sources, *references = map(read, FILES[test_set])
    scorer = Scorer(sources, references, variant)
    return [(scorer.scores(counts), counts) for counts in scorer.count(systems)]


@pytest.mark.parametrize(
    ("test_set", "outputs"), [("turkcorpus_test", 22), ("asset_test", 22), ("pwkp_test", 15)]
)
def test_easse_scores_equal_those_of_easse(shared, read, test_set, outputs):
    rows = golden(shared, "easse_scores", test_set=test_set)
    assert len(rows) == outputs
    counted = count(read, "easse", test_set, [read(row["output_file"]) for row in rows])
    for row, (scores, counts) in zip(rows, counted, strict=True):
        assert scores == approx({key: float(row[key]) for key in scores}, abs=1e-6), row
        expected = [int(row[f"fkgl_{unit}"]) for unit in ("words", "sentences", "syllables")]
        assert counts["fkgl"].sum(axis=0).tolist() == expected, row


@pytest.mark.parametrize(
    ("dataset", "cells"), [("Newsela", 15), ("WikiSmall", 15), ("WikiLarge", 18)]
)
def test_paper_scores_equal_those_behind_table_1(shared, read, dataset, cells):
    rows = golden(shared, "paper_table1", dataset=dataset)
    assert len(rows) == cells
    files = sorted({row["output_file"] for row in rows})
    counted = dict(zip(files, count(read, "paper", dataset, list(map(read, files))), strict=True))
    for row in rows:
        tolerance = 0.002 if row["metric"] == "FKGL" else 0.0001
        value = counted[row["output_file"]][0][row["metric"].lower()]
        assert value == approx(float(row["recomputed"]), abs=tolerance), row


@pytest.mark.parametrize(
    ("dataset", "empty_copy_reference"),
    [
        ("Newsela", [32.8536, 2.7468, 70.2503]),
        ("WikiSmall", [32.2266, 4.4691, 63.8773]),
        ("WikiLarge", [16.7504, 27.8731]),
    ],
)
def test_paper_sari_of_trivial_outputs(read, dataset, empty_copy_reference):
    sources, reference = map(read, FILES[dataset][:2])
    systems = [[""] * len(sources), sources, reference][: len(empty_copy_reference)]
    scores = [scores["sari"] for scores, _ in count(read, "paper", dataset, systems)]
    assert scores == approx(empty_copy_reference, abs=0.0001)


@pytest.mark.parametrize(
    "system", ["PBMT-R", "Hybrid", "EncDecA", "DRESS", "DRESS-LS", "Reference"]
)
def test_edits_are_close_to_those_of_tercom(shared, read, system):
    columns = {
        "Len": ("len", 0.0001),
        "TER": ("ter", 0.007),
        "Ins": ("ins", 0.003),
        "Del": ("del", 0.003),
        "Sub": ("sub", 0.15),
        "Shft": ("shift", 0.02),
    }
    name = system.title() if system.startswith("DRESS") else system
    lines = count_lines(read(FILES["Newsela"][0]), read(f"{RELEASED}/Newsela/test/{name}"))
    scores = summarize_edits(lines)
    rows = golden(shared, "paper_table4", system=system)
    assert [row["column"] for row in rows] == list(columns)
    for row in rows:
        key, tolerance = columns[row["column"]]
        # The paper divided its edit totals by 1,127, though the file has 1,077 lines.
        scale = 1 if key in ("len", "ter") else scores["lines"] / 1127
        assert scores[key] * scale == approx(float(row["recomputed"]), abs=tolerance), row


def test_sentence_sari_equals_the_authors_reward(shared):
    rows = golden(shared, "sentence_sari")
    assert len(rows) == 42
    for row in rows:
        value = sentence_sari(row["source"], row["output"], json.loads(row["references"]))
        assert value == approx(float(row["value"]), abs=1e-9), row["case"]


@pytest.mark.parametrize(
    ("dataset", "share"),
    [("Newsela", 9770 / 13731), ("WikiSmall", 1921 / 2293), ("WikiLarge", 6758 / 7763)],
)
def test_copy_rate_of_the_references(read, dataset, share):
    folder = f"{RELEASED}/{dataset}/test"
    assert copy_rate(read(f"{folder}/Complex"), read(f"{folder}/Reference")) == share
