"""A change costs only what it touches."""

import csv
import os
import shutil

import pytest

from dress.provenance.checksums import hash_files
from tests.support import TINY, copy_project, copy_run, jobs_in, snakemake, tiny_with

REPORTING = {"metrics", "table", "figure", "report"}
AFTER_REINFORCE = {"reinforce": 1, "bundle": 2, "decode": 2, "score": 2, "edits": 2}
TRAININGS = {"pretrain": 1, "sae": 1, "lm": 1, "lexical": 1, "reinforce": 1}
THREE_SYSTEMS = {"bundle": 3, "decode": 3, "score": 3, "edits": 3}


@pytest.fixture
def built(tiny_run, tmp_path):
    return copy_run(tiny_run, tmp_path / "run")


def would_run(folder, *arguments, scenario=TINY, **options):
    return jobs_in(snakemake(folder, "--dry-run", "--configfile", scenario, *arguments, **options))


def before_reporting(jobs):
    assert "table" in jobs
    return {rule: count for rule, count in jobs.items() if rule not in REPORTING}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_times_comments_threads_memory_and_device_cost_nothing(built, tmp_path):
    project = copy_project(tmp_path / "project")
    edit(project / "config/config.yaml", "reward:", "# a comment\nreward:")
    edit(project / "dress/rewards/fluency.py", '"""Fluency', '# a comment\n\n"""Reworded: fluency')
    for manifest in built.glob("results/store/vocab-*/*"):
        os.utime(manifest)
    scenario = tiny_with(built, device="cpu", checkpoints={"minutes": 1})
    costs = ["--set-threads", "pretrain=2", "--set-resources", "pretrain:mem_mb=123"]
    result = snakemake(built, "--configfile", scenario, *costs, root=project)
    assert "Nothing to be done" in result.stdout + result.stderr


def test_a_reward_weight_reruns_reinforcement_and_changing_it_back_only_copies(built):
    def tables():
        return {**hash_files(built / "results/tables"), **hash_files(built / "results/models")}

    before = tables()
    scenario = tiny_with(built, reward={"fluency": 0.3})
    assert before_reporting(jobs_in(snakemake(built, "--configfile", scenario))) == AFTER_REINFORCE
    assert tables() != before
    assert jobs_in(snakemake(built, "--configfile", TINY)) == {}
    assert tables() == before


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"reward": {"beta": 0.5}}, AFTER_REINFORCE),
        ({"decode": {"eta": 0.3}}, {"bundle": 1, "decode": 1, "score": 1, "edits": 1}),
        ({"seeds": [1, 2]}, TRAININGS | THREE_SYSTEMS),
        ({"precision": "bf16"}, TRAININGS | THREE_SYSTEMS),
        (
            {"datasets": ["tiny", "more"], "corpora": {"more": {"generated": {"train": 99}}}},
            {"generate": 1, "prepare": 1, "anonymize": 1, "vocab": 1, "outputs": 3}
            | TRAININGS
            | THREE_SYSTEMS
            | {"score": 6, "edits": 6},
        ),
    ],
    ids=["beta", "eta", "seed", "precision", "dataset"],
)
def test_a_setting_reruns_only_what_reads_it(built, changes, expected):
    assert before_reporting(would_run(built, scenario=tiny_with(built, **changes))) == expected


def test_one_byte_of_a_training_file_reruns_that_datasets_chain(built):
    (generated,) = built.glob("results/store/generate-*")
    shutil.copytree(generated, built / "data")
    files = {
        split: {"complex": f"data/{split}.complex.txt", "simple": f"data/{split}.simple.0.txt"}
        for split in ("train", "valid", "test")
    }
    changes = {"datasets": ["tiny", "mine"], "corpora": {"mine": files}}
    scenario, model = tiny_with(built, **changes), "results/models/mine/EncDecA"
    snakemake(built, model, "--configfile", scenario)
    os.utime(built / "data/train.complex.txt")
    assert would_run(built, "--", model, scenario=scenario) == {}

    edit(built / "data/train.complex.txt", "e", "a")
    chain = {"prepare": 1, "anonymize": 1, "vocab": 1, "outputs": 3, "score": 6, "edits": 6}
    assert (
        before_reporting(would_run(built, scenario=scenario)) == TRAININGS | THREE_SYSTEMS | chain
    )


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("rewards/fluency.py", {*AFTER_REINFORCE, *REPORTING}),
        ("stages/table.py", {"table", "report"}),
        ("stages/figure.py", {"figure", "report"}),
    ],
)
def test_code_reruns_only_the_stages_that_use_it(built, tmp_path, module, expected):
    project = copy_project(tmp_path / "project")
    with (project / "dress" / module).open("a") as file:
        file.write("CHANGED = True\n")
    assert would_run(built, root=project).keys() == expected


def test_a_sweep_shares_pretrained_models_and_is_scored_on_validation_data(built):
    scenario = tiny_with(built, reinforce={"seed": [1, 9]}, decode={"eta": [0.1, 1.0]})
    targets = ["results/tables/sweep.tex", "results/figures/sweep.pdf"]
    jobs = jobs_in(snakemake(built, *targets, "--configfile", scenario))
    assert {rule: jobs[rule] for rule in TRAININGS} == dict.fromkeys(TRAININGS, 0) | {
        "reinforce": 1
    }
    assert (jobs["bundle"], jobs["decode"]) == (3, 4)
    assert (built / "results/figures/sweep.png").read_bytes().startswith(b"\x89PNG")
    with (built / "results/tables/sweep.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4
