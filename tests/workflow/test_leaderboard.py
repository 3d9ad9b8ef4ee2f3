"""The tables that are built on request, with the real models, on generated files and real ones."""

import csv
import hashlib
import io
import json
from collections import Counter
from contextlib import chdir
from pathlib import Path

import pytest
import yaml

from dress.config.catalog import CATALOG
from dress.config.load import read_yaml
from dress.data.studies import JUDGED, Judged
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.text.writing import write_lines, write_text
from tests.reporting.typesetting import typeset
from tests.support import ROOT, jobs_in, skip_outside_ci, snakemake

RELEASED = ROOT / "config/released.yaml"
TARGETS = [f"results/tables/{name}.tex" for name in ("leaderboard", "agreement")]
TARGETS.append("results/figures/leaderboard.png")
JOBS = ["baker", "nurse", "pilot", "farmer"]
SOURCES = [f"The {job} purchased a house, although it was expensive." for job in JOBS]
TRUE = [f"The {job} bought a house. It cost a lot." for job in JOBS]
FALSE = [f"The {job} sold a boat. It was cheap." for job in JOBS]
MIXED = TRUE[:2] + FALSE[2:]


def as_csv(rows):
    writer = csv.DictWriter(content := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return content.getvalue()


def generated(name):
    """A file in the layout of the public one of that name. Its raters prefer what is true."""
    rated = [
        (n, s, o, 90 - n if o in TRUE else 10 + n)
        for n, s in enumerate(SOURCES)
        for o in (TRUE[n], FALSE[n])
    ]
    if name.endswith(".jsonl"):
        return "\n".join(json.dumps({"model_output": line}) for line in TRUE)
    if name.endswith(".json"):
        rows = [
            {"source_file": part, "source_id": n + 1, "source": source, "simple": output}
            | {"label": [{"annotation": "No error" if r > 50 else "Altered Meaning-L"}]}
            | {
                "label_annotations": {
                    "a": dict.fromkeys(["meaning preservation", "fluency", "simplicity"], r)
                }
            }
            for part, outputs in (("asset", MIXED), ("turk", FALSE), ("simpa", TRUE))
            for n, source, output, r in reversed(rated)
            if output in outputs
        ]
        return json.dumps(rows)
    if name == "simplicity_DA.csv":
        head = ["sys_name", "orig_sent", "simp_sent", "meaning", "fluency", "simplicity"]
        return as_csv(
            [dict(zip(head, ["Dress-Ls", s, o, r, r, r], strict=True)) for _, s, o, r in rated]
        )
    if name.endswith(".csv"):
        rows = [
            {"original": s, "generation": o, "processed_generation": o, "rating_1": r}
            | dict.fromkeys(["original_id", "Input.id"], n)
            | dict.fromkeys(["system", "Input.system"], f"Human {n}" if who else str(o in TRUE))
            | {f"Answer.{aspect}": r for aspect in ("adequacy", "fluency", "simplicity")}
            for n, s, o, r in rated
            for who in range(1 + (o in TRUE))
        ]
        return as_csv(rows)
    return "\n".join(SOURCES if name.endswith(".orig") else FALSE if name == "PBMT-R" else TRUE)


def build_behind(plan, link):
    """The jobs that a rule would start, without seconds of imports for each."""
    if link.artifact and not (recipe := plan.recipes[link.artifact]).is_built:
        for parent in recipe.inputs.values():
            build_behind(plan, parent)
        try:
            build(recipe, plan.settings, threads=1)
        except UserError as error:
            if recipe.stage != "fetch":
                raise
            skip_outside_ci(f"needs Hugging Face: {error}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, catalog = tmp_path_factory.mktemp("leaderboard"), read_yaml(ROOT / CATALOG)
    for entry in catalog["entries"].values():
        entry.pop("addresses", None)
        for name in entry["files"]:
            path = folder / "data/mirror" / entry["repository"] / entry.get("folder", "") / name
            write_text(path, generated(name))
            entry["files"][name] = {"sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    board = {name: catalog["leaderboard"][name] for name in ("PBMT-R", "MUSS", "Control-T5")}
    write_text(folder / CATALOG, yaml.dump(catalog | {"addresses": [], "leaderboard": board}))
    write_lines(folder / "true.txt", TRUE)
    write_lines(folder / "mixed.txt", MIXED)
    outputs = {"MUSS": {"wikilarge": "mixed.txt", "asset_test": "true.txt"}}
    write_text(folder / "mine.yaml", yaml.dump({"outputs": outputs, "systems": []}))
    with chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRESS_DATA", str(folder / "data"))
        plan = plan_from_files([Path("mine.yaml")], targets=TARGETS)
        for target in TARGETS:
            build_behind(plan, plan.published[target])
        assert not jobs_in(snakemake(folder, *TARGETS, "--configfile", folder / "mine.yaml"))
    return folder


def rows(folder, table, **wanted):
    with (folder / f"results/tables/{table}.csv").open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def test_the_leaderboard_ranks_public_outputs_ours_and_the_users(folder):
    asset, turk = (
        {row["System"]: row for row in rows(folder, "leaderboard", Dataset=name)}
        for name in ("asset_test", "turkcorpus_test")
    )
    others = {"dress simplify", "Human reference", "Copy", "MUSS (yours)"}
    assert set(asset) == set(turk) == {"PBMT-R", "MUSS", "Control-T5", *others}
    sari = [float(row["SARI"]) for row in asset.values()]
    assert sari == sorted(sari, reverse=True)
    assert all(float(r["Low"]) <= float(r["SARI"]) <= float(r["High"]) for r in asset.values())

    def numbers(row):
        return [float(row[name]) for name in ("SARI", "BLEU", "Meaning")]

    assert numbers(asset["MUSS (yours)"]) == numbers(asset["MUSS"])
    assert numbers(turk["MUSS (yours)"]) == numbers(asset["Control-T5"])
    assert numbers(turk["Control-T5"]) == numbers(turk["PBMT-R"])
    assert float(asset["MUSS"]["Meaning"]) > 0.5 > float(asset["PBMT-R"]["Meaning"])
    assert asset["MUSS"]["Caveat"] == ""
    assert f"{turk['MUSS']['Caveat']} Made for ASSET." in turk["MUSS"]["Caveats"]
    assert asset["MUSS"]["Origin"] == "Kew et al. 2023"


def test_each_score_meets_the_ratings_of_its_own_row(folder):
    found = rows(folder, "agreement")
    assert len(found) == 13 * 5
    for row in (row for row in found if row["Metric"] != "FKGL, negated"):
        assert float(row["Value"]) > 0.8, row
    assert {row["Size"] for row in found if row["Statistic"] == "AUC"} == {
        "8 outputs of 4 sources, 6 of them faulty"
    }


def test_they_compile(folder, tmp_path):
    text = typeset(tmp_path, [(folder / target).read_text() for target in TARGETS[:2]])
    assert "Made for ASSET." in text
    assert "Wu and Arase 2025" in text


def test_a_plain_run_builds_none_of_it_and_cleaning_keeps_it(folder, monkeypatch):
    monkeypatch.chdir(folder)
    plan = plan_from_files([Path("mine.yaml")])
    assert all(plan.recipes[plan.published[target].artifact].is_built for target in TARGETS)
    changed = ["--configfile", folder / "mine.yaml", "--config", "scenario=other"]
    due = snakemake(folder, "-n", *changed)
    assert jobs_in(due)["report"] == 1
    assert "leaderboard." not in (due.stdout + due.stderr).replace(str(folder), "")


def test_asking_changes_no_other_key_and_judges_each_output_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plain, asked = plan_from_files([RELEASED]), plan_from_files([RELEASED], targets=TARGETS)
    assert not {"fetch", "decode"} & {recipe.stage for recipe in plain.recipes.values()}
    assert {path: asked.published[path] for path in asked.by_default} == plain.published
    scores = [recipe for recipe in asked.recipes.values() if recipe.stage == "score"]
    costly = Counter(
        (each.name, recipe.inputs["output"].artifact)
        for recipe in scores
        for each in recipe.extensions
    )
    assert set(costly.values()) == {1}
    assert all(len(recipe.extensions) <= 1 for recipe in scores)


@pytest.fixture
def real(shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DRESS_DATA", str(shared))
    write_text(CATALOG, yaml.dump(read_yaml(ROOT / CATALOG) | {"addresses": []}))
    plan = plan_from_files([RELEASED], targets=TARGETS)

    def built(target, name):
        link = plan.recipes[plan.published[target].artifact].inputs[name]
        build_behind(plan, link)
        return Path(link.path)

    return built


def test_sari_on_asset_is_that_of_the_published_files(real):
    expected = {"GPT-4o": 49.20, "Qwen2.5-72B": 47.87, "GPT-3.5": 47.82, "Llama-3.1-70B": 47.27}
    expected |= {"GPT-4": 47.26, "TS_T5, 5 tokens": 45.26, "MUSS": 44.90, "Flan-UL2": 42.79}
    for system, sari in expected.items():
        scores = json.loads(
            (real(TARGETS[0], f"score/asset_test/{system}") / "scores.json").read_text()
        )
        assert round(scores["easse"]["sari"], 2) == sari


def test_all_rows_of_the_real_studies_are_read(real):
    found = [Judged(*row) for row in json.loads((real(TARGETS[1], "judged") / JUDGED).read_text())]
    sizes = {"simplicity-da": 600, "simpeval-past": 2200, "simpeval-2022": 240, "wu-arase": 2872}
    assert Counter(row.study for row in found) == sizes
    marked = Counter((r.system, r.labels["sound"]) for r in found if "sound" in r.labels)
    assert (marked.total(), marked["Control-T5", 0], marked["Control-T5", 1]) == (2400, 179, 421)
