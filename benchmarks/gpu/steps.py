"""The device tests, the benchmark, then training. Run it again to go on where it stopped."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import traceback
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import torch

from benchmarks.gpu.__main__ import PACK, ROOT
from benchmarks.speed.comparing import Samples, leads, take_turns
from benchmarks.speed.corpus import build_data, make_workload
from dress.config.running import resolve_device
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import Plan, freeze
from dress.provenance.checksums import hash_value
from dress.provenance.environment import describe_checkout, describe_environment
from dress.provenance.recipe import WORK as UNFINISHED
from dress.provenance.recipe import Recipe
from dress.stages.planning.keys import TRAININGS
from dress.text.reading import read_lines
from dress.text.writing import write_json

SCENARIO = ROOT / "config/wiki-union-full.yaml"
_IDENTITY = ("card", "torch", "plan")
_TESTS = "tests/models/test_devices.py"

Result = dict[str, Any]  # with "finished"


class Run(NamedTuple):
    plan: Plan
    device: torch.device
    seconds: float  # for each step
    rounds: int


def main() -> None:
    parser = argparse.ArgumentParser(prog="make gpu ARGS=", description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=[*STEPS])
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cuda", help="cpu rehearses")
    parser.add_argument("--minutes", type=float, default=8, help="for each step")
    parser.add_argument("--rounds", type=int, default=3, help="of the benchmark")
    parser.add_argument("--configfile", type=Path, nargs="+", default=[SCENARIO])
    given = parser.parse_args()
    device, files = resolve_device(given.device), [file.resolve() for file in given.configfile]
    results = ROOT / "results" / ("gpu" if device == "cuda" else "gpu-rehearsal")
    (results / "work").mkdir(parents=True, exist_ok=True)
    os.chdir(results / "work")
    if PACK.exists():
        shutil.unpack_archive(PACK / "data.tar.xz", filter="data")
    plan = plan_from_files(files, {"device": device}, ROOT)
    run = Run(plan, torch.device(device), 60 * given.minutes, given.rounds)
    machine = {
        "card": torch.cuda.get_device_name() if device == "cuda" else None,
        "torch": torch.__version__,
        "plan": hash_value([*plan.recipes])[:16],  # the keys stand for the settings and the code
        **describe_environment(torch.get_num_threads(), describe_checkout()).model_dump(),
    }
    failures = []
    for name in given.steps:
        path, started = results / f"{name}.json", time.monotonic()
        result = json.loads(path.read_bytes()) if path.exists() else {}
        if not (result.get("finished") and all(result[k] == machine[k] for k in _IDENTITY)):
            result = machine | _attempt(name, run) | {"seconds": round(time.monotonic() - started)}
            write_json(path, result)
        failures += [name] * bool(result.get("failed"))  # the later steps are still worth a try
        state = "finished" if result["finished"] else "failed" if name in failures else "stopped"
        print(f"{name}: {state}, on {result['card'] or 'the CPU'}; see {path}", flush=True)
    sys.exit(bool(failures))


def _attempt(name: str, run: Run) -> Result:
    try:
        return STEPS[name](run)
    except (Exception, SystemExit):
        traceback.print_exc()
        return {"finished": False, "failed": True, "output": traceback.format_exc().splitlines()}


def tests(run: Run) -> Result:
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "-p", "no:cacheprovider", _TESTS]
    try:
        ended = subprocess.run(
            command, cwd=ROOT, capture_output=True, text=True, timeout=run.seconds
        )
    except subprocess.TimeoutExpired:
        return {"finished": False}
    output = (ended.stdout + ended.stderr).splitlines()[-40:]
    return {"finished": ended.returncode == 0, "failed": ended.returncode != 0, "output": output}


def benchmark(run: Run) -> Result:
    """It begins no round that would not end in time."""
    started = time.monotonic()
    samples: Samples = defaultdict(list)
    make_workload(build_data(run.plan)).save(Path("workload.json"))
    for done in range(1, run.rounds + 1):
        take_turns(samples, run.device)
        if (time.monotonic() - started) * (done + 1) / done > run.seconds:
            break
    medians = {name: median(found) for name, found in samples.items()}
    return {"finished": True, "leads": leads(medians), "samples": samples}


def training(run: Run) -> Result:
    """Seed by seed, each system with its scores, and then the sweep. Tables need Snakemake."""
    deadline, frozen = time.monotonic() + run.seconds, freeze(run.plan)
    scores = [each for each in run.plan.recipes.values() if each.stage == "score"]
    wanted = sorted((each for each in scores if ", seed " in each.label), key=_seed_and_arm)
    due = dict.fromkeys(folder for each in wanted for folder in _chain(run.plan, each))
    status = 0
    for folder in (folder for folder in due if not run.plan.recipes[folder].is_built):
        command = [sys.executable, "-m", "dress", "stage", str(frozen), folder]
        job = subprocess.Popen([*command, "--threads", str(min(torch.get_num_threads(), 4))])
        try:
            status = job.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            job.terminate()  # a training saves its state
            job.wait()
        if job.returncode:
            break
    trainings = (each for each in run.plan.recipes.values() if each.stage in TRAININGS)
    return {
        "finished": all(each.is_built for each in wanted),
        "failed": status != 0,
        "logs": {f"{each.stage}, {each.label}": log for each in trainings if (log := _log(each))},
        "scores": {
            each.label: json.loads((each.folder / "scores.json").read_bytes())
            for each in wanted
            if each.is_built
        },
    }


def _seed_and_arm(score: Recipe) -> tuple[str, bool]:
    return score.label.partition(", seed ")[2].partition(",")[0], "=" in score.label


def _chain(plan: Plan, recipe: Recipe) -> list[str]:
    """The folders of all that it needs, and then its own."""
    parents = dict.fromkeys(link.artifact for link in recipe.inputs.values() if link.artifact)
    needed = [folder for each in parents for folder in _chain(plan, plan.recipes[each])]
    return [*dict.fromkeys(needed), recipe.folder.as_posix()]


def _log(recipe: Recipe) -> list[Any]:
    path = (recipe.folder if recipe.is_built else UNFINISHED / recipe.name) / "log.jsonl"
    return [*map(json.loads, read_lines(path))] if path.exists() else []


STEPS = {"tests": tests, "benchmark": benchmark, "training": training}

if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(f"error: {error}")
