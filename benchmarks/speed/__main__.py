"""Runs DRESS and its peers in turn, prints medians and ranges, and writes results/bench.json."""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

import torch

from benchmarks.speed import meaning, own_steps, processes, simplifying
from benchmarks.speed.comparing import ROOT, Samples, leads, take_turns
from benchmarks.speed.corpus import build_data, make_workload, plan
from benchmarks.speed.turn import WARM_UP
from benchmarks.speed.workload import Workload, target_tokens, useful_flops
from dress.models.device import choose_device
from dress.provenance.environment import describe_checkout, describe_environment
from dress.text.writing import write_json

AT_LEAST = {"train_fp32": 2, "train_best": 2.5, "gemm_share": 0.6, "decode": 4, "decode_exact": 2}
AT_MOST = {"reinforce_cost": 2.5, "score_cli": 2, "bootstrap": 2, "scale": 11, "memory_gb": 3}
AT_LEAST |= {"meaning": 20, **simplifying.AT_LEAST}
AT_MOST |= simplifying.AT_MOST
AT_LEAST_ON_GPU = {"train_fp32": 3, "train_best": 3, "decode": 3}
LARGE = 300_000  # pairs, as in WikiLarge


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    device = choose_device(given.device, given.threads)
    os.environ.update(OMP_NUM_THREADS=str(given.threads), PYTHONPATH=str(ROOT))
    (ROOT / "results/bench").mkdir(parents=True, exist_ok=True)
    os.chdir(ROOT / "results/bench")

    folders = build_data(plan(datasets=["wiki-union"]))
    workload = make_workload(folders)
    workload.save(Path("workload.json"))
    stages = (*processes.DATA_STAGES, *processes.MODEL_STAGES)
    large = processes.stage_costs(folders["prepare"], LARGE, stages, given.threads)
    samples: Samples = defaultdict(list)
    for _ in range(given.rounds):
        _one_round(samples, workload, folders["vocab"], device)
    samples["scale"] = [processes.scale(folders["prepare"], LARGE) for _ in range(3)]

    values = _ratios({name: median(found) for name, found in samples.items()}, workload)
    values["memory_gb"] = max(cost.gigabytes for cost in large.values())
    command = [sys.executable, "-m", "benchmarks.speed.simplifying", "--json"]
    command += ["--rounds", str(min(given.rounds, 3))]
    simplified = json.loads(subprocess.check_output(command))
    samples |= simplified["samples"]
    values |= simplified["values"]
    targets = AT_LEAST | AT_MOST | (AT_LEAST_ON_GPU if device.type == "cuda" else {})
    results = {name: {"value": values[name], "target": targets[name]} for name in targets}
    write_json(ROOT / "results/bench.json", results)

    machine = describe_environment(given.threads, describe_checkout())
    print(machine.hardware, f"torch {torch.__version__}")
    print(f"vocabularies {workload.source_words:,} and {workload.target_words:,}\n")
    for name, found in samples.items():
        print(f"{name:26}{median(found):10.2f}   ({min(found):.2f} to {max(found):.2f})")
    for stage, cost in large.items():
        print(f"{stage:12}at {LARGE:,} pairs{cost.seconds:7.1f} s{cost.gigabytes:6.2f} GB")
    for name, target in targets.items():
        value = "null" if values[name] is None else f"{values[name]:.2f}"
        print(f"{name:16}{value:>6}   goal {'≥' if name in AT_LEAST else '≤'} {target}")


def _one_round(samples: Samples, workload: Workload, vocab: Path, device: torch.device) -> None:
    take_turns(samples, device, approximate=device.type == "cpu")
    samples["peak GFLOP/s"].append(own_steps.peak_flops(device) / 1e9)
    samples["reinforce_cost"].append(own_steps.reinforce_cost(workload, vocab, device))
    samples["meaning"].append(meaning.pairs_a_second(device))
    for name, command in processes.scoring_commands().items():
        samples[f"{name} seconds"].append(processes.cost(*command).seconds)


def _ratios(medians: dict[str, float], workload: Workload) -> dict[str, float | None]:
    timed = workload.train[WARM_UP:]
    flops = medians["ours fp32 train"] * useful_flops(workload, timed) / target_tokens(timed)
    return leads(medians) | {
        "gemm_share": flops / 1e9 / medians["peak GFLOP/s"],
        "reinforce_cost": medians["reinforce_cost"],
        "meaning": medians["meaning"],
        "scale": medians["scale"],
        "score_cli": medians["score seconds"] / medians["sacrebleu seconds"],
        "bootstrap": medians["compare seconds"] / medians["score seconds"],
    }


if __name__ == "__main__":
    main()
