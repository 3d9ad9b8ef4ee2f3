"""config/released.yaml under real Snakemake, on the real released outputs."""

import csv
import json

import pandas as pd
import pytest
from scipy.stats import ttest_ind

from tests.reporting.test_published import golden
from tests.reporting.typesetting import typeset
from tests.support import ROOT, snakemake


@pytest.fixture(scope="module")
def results(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    # Found before the real one, so any process that imports torch fails the run.
    (folder / "trap").mkdir()
    (folder / "trap" / "torch.py").write_text("raise SystemExit('torch was imported')")
    environment = {"DRESS_DATA": shared, "PYTHONPATH": folder / "trap"}
    snakemake(folder, "-c2", "--configfile", ROOT / "config" / "released.yaml", env=environment)
    return folder / "results"


def rows(results, table, **wanted):
    with (results / "tables" / f"{table}.csv").open(newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def test_the_scores_are_those_of_the_papers_scorers(results, shared):
    metrics = json.loads((results / "metrics.json").read_bytes())
    for cell in golden(shared, "table1"):
        scores = metrics[cell["dataset"].lower()][f"{cell['system']} (released)"]
        tolerance = 0.002 if cell["metric"] == "FKGL" else 0.0001
        assert scores[cell["metric"].lower()] == pytest.approx(
            float(cell["recomputed"]), abs=tolerance
        )


def test_a_cell_has_a_known_reason_exactly_if_it_differs(results):
    cells = rows(results, "reproduction")
    assert len(cells) == 48 + 36
    for cell in cells:
        assert bool(cell["Reason"]) == (cell["Printed"] != cell["Recomputed"])
        assert cell["Reason"] != "no known reason"
        assert float(cell["Difference"]) == pytest.approx(
            float(cell["Recomputed"]) - float(cell["Printed"])
        )
    differing = {
        (cell["Dataset"], cell["System"], cell["Measure"])
        for cell in cells
        if cell["Table"] == "1" and cell["Reason"]
    }
    assert differing == {
        ("newsela", system, metric)
        for system in ("DRESS", "DRESS-LS")
        for metric in ("BLEU", "FKGL")
    }


def test_table2_is_the_print_and_says_so(results, shared):
    for cell in golden(shared, "table2"):
        [row] = rows(results, "table2", Dataset=cell["dataset"].lower(), System=cell["system"])
        assert row["Origin"] == "printed in the paper"
        assert row[cell["aspect"]] == cell["printed_mean"]
        assert (row[f"{cell['aspect']} significance"] or "none") == cell["significance"]


def test_table2_also_has_the_means_of_simplicity_da(results, shared):
    rated = pd.read_csv(shared / "mirror/feralvam/metaeval-simplification/data/simplicity_DA.csv")
    by_system = dict(list(rated.replace("Dress-Ls", "DRESS-LS").groupby("sys_name")))
    found = rows(results, "table2", Dataset="simplicity-da")
    assert [row["System"] for row in found] == list(by_system)
    for row in found:
        assert "0 to 100" in row["Ratings"]
        assert "Alva-Manchego" in row["Remark"]
        for title, aspect in (("Fluency", "fluency"), ("Adequacy", "meaning")):
            given, theirs = by_system[row["System"]][aspect], by_system["DRESS-LS"][aspect]
            assert row[title] == f"{given.mean():.2f}"
            p = ttest_ind(given, theirs, equal_var=False).pvalue
            assert row[f"{title} significance"] == "*" * (int(p < 0.05) + int(p < 0.01))


@pytest.mark.parametrize("table", ["table1", "reproduction", "significance"])
def test_the_one_reference_fault_is_stated_where_it_applies(results, table):
    assert {row["Dataset"] for row in rows(results, table) if row["Caution"]} == {
        "newsela",
        "wikismall",
    }
    for suffix in ("tex", "md"):
        content = (results / "tables" / f"{table}.{suffix}").read_text()
        assert "Newsela, WikiSmall: the paper's SARI is faulty with one reference" in content


def test_claims_rest_on_the_scores_of_the_other_tables(results):
    claims = {row["Claim"]: row for row in rows(results, "claims", Dataset="wikilarge")}
    metrics = json.loads((results / "metrics.json").read_bytes())["wikilarge"]
    for claim, measure, systems in [
        ("Reinforcement raises SARI", "sari", ("EncDecA (released)", "DRESS (released)")),
        ("Reinforcement lowers FKGL", "fkgl", ("EncDecA (released)", "DRESS (released)")),
        ("The lexical model raises BLEU", "bleu", ("DRESS (released)", "DRESS-LS (released)")),
        ("DRESS beats Truncate in SARI", "sari", ("Truncate", "DRESS (released)")),
    ]:
        expected = [f"{metrics[system]['easse'][measure]:.2f}" for system in systems]
        assert [claims[claim]["Without"], claims[claim]["With"]] == expected
    ter = claims["Reinforcement raises TER"]
    [printed] = rows(results, "table4", Dataset="wikilarge", System="DRESS (released)")
    assert float(ter["With"]) == pytest.approx(100 * float(printed["TER"]), abs=0.5)
    assert 0 < float(ter["Low"]) < float(ter["Delta"]) < float(ter["High"])
    assert ter["Verdict"] == claims["Reinforcement lowers FKGL"]["Verdict"] == "holds"


def test_all_tables_compile_and_stay_on_the_page(results, tmp_path):
    fragments = [path.read_text() for path in sorted((results / "tables").glob("*.tex"))]
    assert len(fragments) == 9
    assert "SBMT-SARI (released)" in typeset(tmp_path, fragments)
    assert (results / "report.html").exists()
