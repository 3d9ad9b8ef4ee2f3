import shutil
from pathlib import Path

import pytest

from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import freeze
from dress.pipeline.graph import discard_made_from, withdraw_outdated
from dress.pipeline.runner import build
from dress.provenance.verification import Verification
from dress.stages.planning.keys import TRAININGS
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.support import TINY, copy_run, snakemake, tiny_with

TEST_ONLY = {
    "datasets": ["mine"],
    "corpora": {"mine": {"test": {"complex": "a.txt", "simple": "a.txt"}}},
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lines(Path("a.txt"), ["It -LRB- all -RRB- did n't work ."])


def plan(**changes):
    return plan_from_files([tiny_with(Path(), **changes)])


def built(planned, stage, label):
    for recipe in planned.recipes.values():
        if recipe.stage in ("prepare", "outputs"):
            build(recipe, planned.settings, 1)
    return next(r.folder for r in planned.recipes.values() if (r.stage, r.label) == (stage, label))


def test_a_users_output_is_respelled_to_fit_the_test_set():
    write_lines(Path("out.txt"), ["It (all) didn't work."])
    folder = built(
        plan(**TEST_ONLY, outputs={"Mine": {"mine": "out.txt"}}), "outputs", "mine, Mine"
    )
    assert (
        read_lines(folder / "easse.txt") == read_lines(folder / "paper.txt") == read_lines("a.txt")
    )


def test_a_moved_data_file_still_verifies():
    folder = built(plan(**TEST_ONLY), "prepare", "mine")
    Path("a.txt").rename("b.txt")

    def faults():
        verification = Verification()
        verification.check_chains([folder])
        return verification.faults

    assert faults() == {Path("a.txt"): "missing"}
    freeze(
        plan(datasets=["mine"], corpora={"mine": {"test": {"complex": "b.txt", "simple": "b.txt"}}})
    )
    assert faults() == {}


def test_a_sweep_that_could_change_nothing_is_refused():
    with pytest.raises(UserError, match=r"'decode\.eta' is a list, but DRESS does not depend"):
        plan(systems=["DRESS"], decode={"eta": [0.1, 0.5]})


def test_systems_that_the_config_no_longer_has_are_withdrawn(tiny_run, tmp_path):
    copy_run(tiny_run, tmp_path)
    withdraw_outdated(plan(systems=["EncDecA"]))
    assert [path.name for path in Path("results/models/tiny").iterdir()] == ["EncDecA"]
    assert not Path("results/outputs/tiny/DRESS.txt").exists()
    assert not Path("results/tables/table1.tex").exists()


def test_forcing_a_training_discards_what_was_made_from_it(tiny_run, tmp_path):
    copy_run(tiny_run, tmp_path)
    planned = plan()
    (lexical,) = [recipe for recipe in planned.recipes.values() if recipe.stage == "lexical"]
    discard_made_from(planned, [f"{lexical.folder}/manifest.json"])
    gone = {recipe.stage for recipe in planned.recipes.values() if not recipe.is_built}
    assert gone == {"bundle", "decode", "score", "edits", "metrics", "table", "figure", "report"}
    assert not Path("results/tables/table4.tex").exists()
    assert Path("results/models/tiny/DRESS").exists()


def test_neither_forcing_nor_withdrawing_costs_a_trained_model(tiny_run, tmp_path):
    copy_run(tiny_run, tmp_path)
    arguments = ["results/data/tiny.json", "--forcerun", "prepare", "--configfile", TINY]
    result = snakemake(tmp_path, *arguments, check=False)
    assert result.returncode == 2 and "would outdate pretrain for tiny" in result.stderr
    assert all(one.is_built for one in plan().recipes.values() if one.stage in TRAININGS)

    shutil.rmtree("results/store")
    withdraw_outdated(plan(systems=["EncDecA"]))
    assert Path("results/models/tiny/DRESS/bundle.json").exists()
