"""A job whose inputs come out the same bytes takes its twin's files."""

import json
from pathlib import Path

import pytest

from dress.pipeline.experiment import plan_from_files
from dress.pipeline.graph import discard_made_from
from dress.pipeline.runner import build
from dress.provenance.manifest import read_manifest
from dress.stages.planning import keys
from dress.training.checkpoints import Checkpoints
from tests.support import TINY, copy_project, dress, jobs_in, snakemake, tiny_with


def replanned(monkeypatch, scenario=TINY, edited="text/tabular.py"):
    """The plan after an edit that changes no result."""
    original = keys.hash_code

    def hash_code(*arguments):
        hashes = original(*arguments)
        return hashes | ({edited: "edited"} if edited in hashes else {})

    monkeypatch.setattr(keys, "hash_code", hash_code)
    return plan_from_files([scenario])


def build_up_to(plan, stage):
    """Returns that stage's first recipe, which is not built yet."""
    for recipe in plan.recipes.values():
        if recipe.stage in ("generate", "prepare", "anonymize", "vocab"):
            build(recipe, plan.settings, threads=1)
    return next(recipe for recipe in plan.recipes.values() if recipe.stage == stage)


def built_anew(plan, recipe):
    build(recipe, plan.settings, threads=1)
    return read_manifest(recipe.folder)


def test_an_edit_to_a_reader_trains_nothing_and_the_audit_says_why(built, tmp_path):
    project, target = copy_project(tmp_path / "project"), "results/models/tiny/DRESS"
    with (project / "dress/text/tabular.py").open("a") as file:
        file.write("CHANGED = True\n")
    before = Path(target, "policy/model.safetensors").read_bytes()
    result = snakemake(built, target, "--configfile", TINY, root=project)
    assert jobs_in(result)["prepare"] == 1
    assert "if its inputs come out the same" in result.stderr
    assert "epoch 1" not in result.stderr

    tree = json.loads(dress("audit", target, "--json").stdout)
    made = {facts["stage"] for facts in tree["artifacts"].values() if not facts["reused"]}
    assert made == {"generate", "prepare", "bundle"}  # which reads lists of plain words
    assert "REUSED from reinforce-" in dress("audit", target).stdout
    assert Path(target, "policy/model.safetensors").read_bytes() == before
    assert "0 faults" in dress("verify").stdout


def test_a_damaged_twin_is_not_reused(built, monkeypatch):
    (twin,) = Path("results/store").glob("lm-*")
    sound = read_manifest(twin).outputs
    (twin / "log.jsonl").write_text("")
    plan = replanned(monkeypatch)
    manifest = built_anew(plan, build_up_to(plan, "lm"))
    assert (manifest.reused, manifest.outputs) == (None, sound)


def test_other_bytes_or_other_code_make_no_twin(built, monkeypatch):
    plan = plan_from_files([tiny_with(built, vocabulary={"rare_count": 5})])
    assert built_anew(plan, build_up_to(plan, "lm")).reused is None
    plan = replanned(monkeypatch, edited="models/language_model.py")
    assert built_anew(plan, build_up_to(plan, "lm")).reused is None


def test_a_forced_job_is_not_reused(built, monkeypatch):
    plan = replanned(monkeypatch)
    recipe = build_up_to(plan, "lm")
    discard_made_from(plan, [f"{recipe.folder}/manifest.json"])
    assert built_anew(plan, recipe).reused is None
    (recipe.folder / "manifest.json").unlink()  # as Snakemake forces one that is built
    assert built_anew(plan, recipe).reused is None


def test_a_kept_training_is_the_twin_of_what_the_new_code_would_make(built, monkeypatch, command):
    replanned(monkeypatch, edited="models/language_model.py")
    command("keep", "--configfile", TINY, "--reason", "a rename")
    plan = replanned(monkeypatch)
    assert built_anew(plan, build_up_to(plan, "lm")).reused


def test_an_unfinished_twin_hands_over_its_checkpoint(built, monkeypatch, caplog):
    scenario = tiny_with(built, lm={"epochs": 1}, checkpoints={"minutes": 0})
    plan, save = plan_from_files([scenario]), Checkpoints.save
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Checkpoints, "save", lambda *arguments: (save(*arguments), 1 / 0))
        built_anew(plan, build_up_to(plan, "lm"))

    later = replanned(monkeypatch, scenario)
    with caplog.at_level("INFO", "dress"):
        built_anew(later, build_up_to(later, "lm"))
    assert "Resuming at epoch 1, batch 1" in caplog.text


def test_what_was_made_from_an_earlier_build_of_an_input_is_named(built, caplog):
    plan = plan_from_files([TINY])
    discard_made_from(plan, [])
    assert not caplog.text
    (lm,), (reinforce,) = (Path("results/store").glob(f"{name}-*") for name in ("lm", "reinforce"))
    content = json.loads((lm / "manifest.json").read_bytes())
    content["outputs"]["model.safetensors"] = "0" * 64  # as another library's version would make it
    (lm / "manifest.json").write_text(json.dumps(content))
    discard_made_from(plan, [])
    assert f"{reinforce} and the results after it come from an earlier build of {lm}" in caplog.text
