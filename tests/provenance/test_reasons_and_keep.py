import json
import re
import shutil
from pathlib import Path

import pytest

from dress.pipeline.experiment import plan_from_files
from dress.pipeline.reasons import Reasons
from dress.pipeline.runner import build
from dress.provenance.code import hash_code
from dress.stages.planning import keys
from dress.text.writing import write_json
from tests.support import TINY, copy_project, dress, jobs_in, snakemake, tiny_with


def reasons(scenario=TINY):
    plan = plan_from_files([scenario])
    return {
        recipe.stage: Reasons(plan).describe(folder).partition(": ")[2]
        for folder, recipe in plan.recipes.items()
        if recipe.stage in keys.TRAININGS and not recipe.is_built
    }


@pytest.fixture
def change_code(monkeypatch):
    """Give files other hashes, as editing them would."""

    def change(*names, version="2"):
        def edited(*arguments):
            hashes = hash_code(*arguments)
            return hashes | {name: version for name in names if name in hashes}

        monkeypatch.setattr(keys, "hash_code", edited)

    return change


@pytest.mark.parametrize(
    ("changes", "expected", "count"),
    [
        ({"reward": {"fluency": 0.3}}, "reward.fluency 0.5 → 0.3", 1),
        ({"lm": {"batch_size": 30}}, "lm.batch_size 20 → 30", 2),
        (
            {"vocabulary": {"rare_count": 1}},
            "rare_count 2 → 1 (it is reused, not trained, if its inputs come out the same)",
            5,
        ),
        ({"seeds": [1, 2]}, "seed 1 → 2", 5),
        (
            {"datasets": ["new"], "corpora": {"new": {"generated": {"train": 50}}}},
            "it has not been trained before",
            5,
        ),
    ],
)
def test_each_training_names_the_first_cause(built, changes, expected, count):
    assert list(reasons(tiny_with(built, **changes)).values()) == [expected] * count


def test_keep_spares_trainings_also_when_the_change_lies_before_them(built, command, change_code):
    before = plan_from_files([TINY])
    change_code("stages/prepare.py", "rewards/fluency.py")
    assert "dress/stages/prepare.py changed" in reasons()["pretrain"]
    assert "say why" in command("keep", "--configfile", TINY)
    assert len(reasons()) == 5

    assert "Kept 2 artifacts" in command("keep", "--configfile", TINY, "--reason", "a rename")
    after = plan_from_files([TINY])
    assert [after.recipes[new].stage for new in after.recipes.keys() - before.recipes] == ["report"]
    assert "Nothing to keep" in command("keep", "--configfile", TINY, "--reason", "again")
    assert re.findall(r"store/(\w+)", command("clean", "--configfile", TINY)) == ["report"]
    assert "0 faults" in command("verify")
    tree = json.loads(command("audit", "results/models/tiny/DRESS", "--json"))
    kept = {facts["stage"]: facts["kept"] for facts in tree["artifacts"].values() if facts["kept"]}
    assert kept.keys() == {"prepare", "reinforce"}
    assert kept["reinforce"][0]["changed_code"] == ["rewards/fluency.py"]

    change_code("stages/prepare.py", "rewards/fluency.py", version="3")
    assert len(reasons()) == 5  # the user's word was for one version of the code


@pytest.mark.parametrize(("has_same_bytes", "left"), [(True, set()), (False, {"lm", "reinforce"})])
def test_keep_joins_trainings_that_read_twin_inputs(
    built, command, change_code, has_same_bytes, left
):
    change_code("stages/vocab.py")
    plan = plan_from_files([TINY])
    (twin,) = (recipe for recipe in plan.recipes.values() if recipe.stage == "vocab")
    build(twin, plan.settings, threads=1)
    if not has_same_bytes:
        manifest = json.loads((twin.folder / "manifest.json").read_bytes())
        manifest["outputs"]["target.txt"] = "0" * 64
        write_json(twin.folder / "manifest.json", manifest)
    listed = command("keep", "--configfile", TINY, "--reason", "a rename")
    assert bool(re.search(r"lm-\w+: changed dress/stages/vocab.py\n", listed)) == has_same_bytes
    assert reasons().keys() & {"lm", "reinforce"} == left


def test_keep_never_covers_another_setting_or_a_missing_artifact(built, command, change_code):
    change_code("rewards/fluency.py")
    scenario = tiny_with(built, reward={"fluency": 0.3})
    assert "Nothing to keep" in command("keep", "--configfile", scenario, "--reason", "a rename")
    assert "empty" in command("keep", "--configfile", TINY, "--reason", " ", status=2)

    command("keep", "--configfile", TINY, "--reason", "a rename")
    (kept,) = Path("results/store").glob("reinforce-*")
    shutil.rmtree(kept)
    assert kept.as_posix() not in plan_from_files([TINY]).recipes


def test_a_real_edit_is_explained_in_a_dry_run_and_can_be_kept(built, tmp_path):
    project = copy_project(tmp_path / "project")
    with (project / "dress/rewards/fluency.py").open("a") as file:
        file.write("\nUNUSED = 1\n")
    planned = snakemake(built, "--dry-run", "--configfile", TINY, root=project)
    assert jobs_in(planned)["reinforce"] == 1
    assert "the code in dress/rewards/fluency.py changed" in planned.stdout + planned.stderr

    dress("keep", "--configfile", TINY, "--directory", built, "--reason", "unused", cwd=project)
    assert jobs_in(snakemake(built, "--configfile", TINY, root=project)) == {"report": 1}
    assert "fluency.py: unused" in (built / "results/report.html").read_text()
    assert "KEPT" in dress("audit", built / "results/tables/table1.tex").stdout


def test_a_run_announces_its_training_and_spares_those_behind_a_removed_input(built):
    (vocab,) = Path("results/store").glob("vocab-*")
    shutil.rmtree(vocab)
    scenario = tiny_with(built, lm={"epochs": 1})
    jobs = jobs_in(snakemake(built, "results/models/tiny/DRESS", "-n", "--configfile", scenario))
    assert jobs == {"vocab": 1, "lm": 1, "reinforce": 1, "bundle": 1}

    (lm,) = (r for r in plan_from_files([scenario]).recipes.values() if r.stage == "lm")
    said = snakemake(built, lm.folder / "manifest.json", "--configfile", scenario).stderr
    assert said.index("will run lm for tiny, seed 1: lm.epochs 2 → 1") < said.index("rule vocab")
    assert "will run reinforce" not in said


def test_forcing_a_rule_also_runs_what_follows_it(built):
    target, scenario = "results/models/tiny/DRESS", tiny_with(built, decode={"beam_size": 2})
    planned = snakemake(built, target, "-n", "--forcerun", "lm", "--configfile", scenario)
    assert jobs_in(planned) == {"lm": 1, "reinforce": 1, "bundle": 1}
