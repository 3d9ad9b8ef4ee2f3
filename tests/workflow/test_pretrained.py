"""The pretrained policy, and controls for either policy, from the plan to the tables."""

import contextlib
import csv
import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

import dress
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.provenance.publishing import publish
from dress.text.reading import read_lines
from tests import support
from tests.support import ROOT, TINY, copy_run, jobs_in, snakemake, tiny_with

CONTROLS = {"enabled": True, "search_pairs": 4, "fixed": {"tiny": {"word_rank": 1, "length": 0.8}}}
LADDER = ["Tiny-untuned", "Tiny", "Tiny+controls", "Tiny+controls+RL", "Tiny+controls+RL+guard"]
SENTENCE = "The physician purchased the enormous residence."


@pytest.fixture(scope="module")
def built(tmp_path_factory, hub_model):
    folder = tmp_path_factory.mktemp("pretrained")
    scenario = tiny_with(
        folder,
        policy={"model": str(hub_model("bart")), "name": "Tiny", "lora_rank": 2},
        select={"copies": 0.5},
        controls=CONTROLS,
        reward={"relevance_model": str(hub_model("bert")), "fluency_model": str(hub_model("gpt2"))},
        reinforce={
            "prefix_start": 0,
            "prefix_end": 0,
            "pairs_per_epoch": 16,
            "valid_pairs": 4,
            "optimizer": "adam",
            "baseline": "samples",
            "samples": 2,
            "drift_penalty": 0.1,
        },
        evaluate={"against": ["Copy", "Truncate"], "guard": True},
    )
    jobs = jobs_in(snakemake(folder, "--dry-run", "--configfile", scenario))
    # In this process, since each job would take seconds to import the libraries.
    with contextlib.chdir(folder):
        plan = plan_from_files([scenario])
        for recipe in plan.recipes.values():
            build(recipe, plan.settings, threads=1)
        for path, link in plan.published.items():
            publish(Path(link.artifact), Path(link.path), Path(path))
    return folder, jobs


def table(folder, name):
    with open(folder / f"results/tables/{name}.csv", encoding="utf-8-sig") as file:
        return {row["System"]: row for row in csv.DictReader(file)}


def test_it_goes_through_the_same_rules_with_no_anonymising(built):
    _, jobs = built
    expected = {"select": 1, "pretrain": 1, "reinforce": 1, "controls": 2, "decode": 5}
    assert {rule: jobs[rule] for rule in expected} == expected
    assert not jobs.keys() & {"anonymize", "vocab", "sae", "lm", "lexical"}


def test_the_table_of_gains_has_each_step_and_each_rival(built):
    folder, _ = built
    scores, rows = json.loads((folder / "results/metrics.json").read_text()), table(folder, "gains")
    sari = {system: entry["sari"] for system, entry in scores["tiny"].items()}
    assert list(rows) == ["Copy", "Truncate", *LADDER]
    for below, system in pairwise(LADDER):
        row = rows[system]
        for column, other in {"Added": below, "A": "Copy", "B": "Truncate"}.items():
            assert float(row[column]) == pytest.approx(sari[system] - sari[other], abs=0.006)
        assert all(0 < float(row[column]) <= 1 for column in ("p", "p(A)", "p(B)"))
    assert sari[LADDER[-2]] != sari[LADDER[-1]]
    outputs = {(folder / f"results/outputs/tiny/{system}.txt").read_text() for system in LADDER}
    assert len(outputs) >= 4
    assert rows["Copy"]["A"] == rows["Tiny-untuned"]["Added"] == ""


def test_the_guarded_row_is_what_a_moved_model_prints(built, tmp_path):
    folder, _ = built
    moved = shutil.copytree(folder / "results/models/tiny/Tiny+controls+RL", tmp_path / "a model")
    (source,) = folder.glob("results/store/generate-*/test.complex.txt")
    printed = support.dress("simplify", "--model", moved, source).stdout.splitlines()
    assert printed == read_lines(folder / f"results/outputs/tiny/{LADDER[-1]}.txt")
    assert float(table(folder, "faults")[LADDER[-1]]["Any"]) == 0


def test_a_model_has_the_best_values_that_were_tried(built):
    folder, _ = built
    search = json.loads((folder / "results/controls/tiny/Tiny+controls.json").read_text())
    sari = {str(each["values"]): each["scores"]["sari"] for each in search["tried"]}
    assert len(sari) > 4 and sari[str(search["chosen"])] == max(sari.values())
    assert {each["values"]["length"] for each in search["tried"]} == {0.8}
    model = dress.load(folder / "results/models/tiny/Tiny+controls")
    assert model.controls().model_dump() == search["chosen"]
    assert model.controls("light", sentences=2).model_dump(include={"length", "sentences"}) == {
        "length": 0.9,
        "sentences": 2,
    }
    for wrong, message in [
        ({"lenght": 1}, "length"),
        ({"length": 9}, "1.5"),
        ({"strength": "x"}, "x"),
    ]:
        with pytest.raises(UserError, match=message):
            model.simplify([SENTENCE], **wrong)
    with pytest.raises(UserError, match="no control values of its own"):
        dress.load(folder / "results/models/tiny/Tiny").controls("strong")


def test_the_lstm_takes_controls_too(tiny_run, tmp_path):
    scenario = tiny_with(copy_run(tiny_run, tmp_path), controls=CONTROLS)
    target = "results/models/tiny/DRESS-LS+controls"
    jobs = jobs_in(snakemake(tmp_path, target, "--configfile", scenario))
    assert jobs.keys() == {"select", "pretrain", "lexical", "reinforce", "bundle", "controls"}
    model = dress.load(tmp_path / target)
    short, long = (model._bundle.search([["the"]], model.controls(length=n)) for n in (0.3, 1.5))
    assert short[0].attention[0].tolist() != long[0].attention[0].tolist()
    assert "<" not in model.simplify([SENTENCE], guard=False, strength="strong")[0]


def test_each_test_set_has_its_controls_chosen_on_its_own_validation_set():
    plan = plan_from_files([ROOT / "config/pretrained.yaml"])
    searched = {
        recipe.label.partition(",")[0]: plan.recipes[recipe.inputs["split"].artifact].label
        for recipe in plan.recipes.values()
        if recipe.stage == "controls" and recipe.inputs["split"].path.endswith("/valid")
    }
    own = {name: name for name in ("wiki-union", "wiki-union.asset")}
    assert searched == own | {"wiki-union.hsplit": "wiki-union"}


def test_a_published_score_is_quoted_only_beside_scores_of_its_variant(tmp_path):
    scenario = tmp_path / "scenario.yaml"
    scenario.write_text(
        "{datasets: [wikilarge, wiki-union], systems: [], evaluate: {against: [Copy]}}"
    )
    recipes = plan_from_files([scenario]).recipes.values()
    [quoted] = (each.settings["published"] for each in recipes if "rivals" in each.settings)
    assert "wikilarge" not in quoted and "T5-small" in quoted["wiki-union"]


def test_the_pretrained_policys_code_is_in_no_key_of_the_lstm():
    code = {path for recipe in plan_from_files([TINY]).recipes.values() for path in recipe.code}
    assert "models/encoder_decoder.py" in code
    assert not code & {"models/transformer.py", "data/pieces.py", "rewards/pretrained.py"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"policy": {"model": "./nowhere"}}, "policy.model"),
        ({"policy": {"model": "a/b", "name": "Copy"}}, "policy.name"),
        ({"controls": {"fixed": {"tinny": {"length": 1}}}}, "controls.fixed.*tiny"),
        ({"controls": {"fixed": {"tiny": {"length": 3}}}}, "controls.fixed.tiny.length"),
        ({"evaluate": {"against": ["Kopy"]}}, "evaluate.against.*Copy"),
        ({"reinforce": {"baseline": "samples"}}, "'samples' of 2"),
        ({"policy": {"model": "a/b"}, "decode": {"eta": [0, 1]}}, "decode.eta"),
    ],
)
def test_mistakes_are_named_before_any_work(settings, message):
    with pytest.raises(UserError, match=message):
        plan_from_files([TINY], settings)
