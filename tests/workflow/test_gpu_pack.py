"""`make gpu` from its pack alone, on a CPU, with the full study's shape at a tiny size."""

import json
import shutil
import sys
from collections import Counter
from contextlib import chdir

from benchmarks.gpu import pack
from dress.pipeline.experiment import plan_from_files
from tests.support import (
    ROOT,
    TINY,
    build_here,
    copy_project,
    copy_run,
    jobs_in,
    run,
    snakemake,
    tiny_with,
)

FULL = ROOT / "config/wiki-union-full.yaml"


def test_the_pack_runs_its_steps_and_goes_on_where_it_stopped(tmp_path):
    project = copy_project(tmp_path / "project")
    scenario = tiny_with(project / "config", systems=["EncDecA"])
    flags = ["--configfile", "config/scenario.yaml"]
    run(
        [sys.executable, "-m", "benchmarks.gpu.pack", *flags, "--have", *pack._NEEDED.split()],
        cwd=project,
    )
    shutil.unpack_archive(project / "dist/dress-gpu.tar", tmp_path, filter="data")
    shutil.rmtree(project)
    assert not scenario.exists()

    def make_gpu(*more):
        given = " ".join([*flags, "--device cpu", *more])
        command = ["make", "gpu", f"PYTHON={sys.executable}", f"ARGS={given}"]
        run(command, cwd=tmp_path / "dress-gpu")
        files = (tmp_path / "dress-gpu/results/gpu-rehearsal").glob("*.json")
        return {path.stem: json.loads(path.read_text()) for path in files}

    assert not make_gpu("--steps training --minutes 0.001")["training"]["finished"]
    results = make_gpu("--rounds 1")
    assert [results[step]["finished"] for step in ("tests", "benchmark", "training")] == [True] * 3
    assert "passed" in results["tests"]["output"][-1] and results["tests"]["card"] is None
    assert results["benchmark"]["leads"]["train_fp32"] > 0
    assert "approximate" not in str(results["benchmark"])  # the pack has no ONNX Runtime
    assert results["training"]["scores"]["tiny, EncDecA, seed 1, test"]["easse"]["sari"] > 0
    assert make_gpu() == results


def test_the_wheels_have_what_they_need_in_turn_but_not_what_is_there():
    names = {pin.partition("==")[0] for pin in pack.missing(["peft"], ["torch", "PyYAML"], "3.12")}
    assert {"peft", "transformers", "tokenizers"} <= names and not {
        "torch",
        "sympy",
        "pyyaml",
    } & names


def test_a_dry_run_plans_the_full_study(tmp_path):
    jobs = jobs_in(snakemake(tmp_path, "--dry-run", "--configfile", FULL))
    assert [jobs[stage] for stage in ("pretrain", "sae", "lm", "lexical", "reinforce")] == [
        3
    ] * 4 + [15]


def test_the_control_takes_as_many_steps_as_reinforcement_and_gets_no_reward(tiny_run, tmp_path):
    with chdir(copy_run(tiny_run, tmp_path)):
        shape = plan_from_files([FULL, TINY]).settings
        swept = shape.sweep
        reward = {name.partition(".")[2]: swept[name] for name in swept if "reward." in name}
        control = {"by_likelihood": swept["reinforce.by_likelihood"]}
        plan = build_here(tiny_with(tmp_path, vary=shape.vary, reward=reward, reinforce=control))
    assert Counter(each.stage for each in plan.recipes.values())["reinforce"] == 5
    rewarded, control = (
        json.loads((tmp_path / f"results/curves/tiny/{name}.jsonl").read_text().splitlines()[-1])
        for name in (
            "reinforce",
            next(tmp_path.glob("results/curves/tiny/*by_likelihood=True*")).stem,
        )
    )
    assert rewarded["step"] == control["step"] > 0
    assert "train_reward" in rewarded and "train_reward" not in control
    assert (tmp_path / "results/tables/sweep.md").read_text().count("by_likelihood") == 5
