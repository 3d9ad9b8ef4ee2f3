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
from benchmarks.speed.corpus import build_wiki_union, make_workload
from benchmarks.speed.turn import WARM_UP
from benchmarks.speed.workload import Workload, target_tokens, useful_flops
from dress.models.device import choose_device
from dress.provenance.environment import describe_checkout, describe_environment
from dress.text.writing import write_json

ROOT = Path(__file__).resolve().parents[2]
PEERS = ("opennmt", "joey")
AT_LEAST = {"train_fp32": 2, "train_best": 2.5, "gemm_share": 0.6, "decode": 4, "decode_exact": 2}
AT_MOST = {"reinforce_cost": 2.5, "score_cli": 2, "bootstrap": 2, "scale": 11, "memory_gb": 3}
AT_LEAST |= {"meaning": 20, **simplifying.AT_LEAST}
AT_MOST |= simplifying.AT_MOST
AT_LEAST_ON_GPU = {"train_fp32": 3, "train_best": 3, "decode": 3}
LARGE = 300_000  # pairs, as in WikiLarge

Samples = dict[str, list[float]]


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

    folders = build_wiki_union()
    workload = make_workload(folders)
    workload.save(Path("workload.json"))
    samples: Samples = defaultdict(list)
    for _ in range(given.rounds):
        _one_round(samples, workload, folders["vocab"], device)
    samples["scale"] = [processes.scale(folders["prepare"], LARGE) for _ in range(3)]
    stages = (*processes.DATA_STAGES, *processes.MODEL_STAGES)
    large = processes.stage_costs(folders["prepare"], LARGE, stages, given.threads)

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
    for precision in ["fp32", "bf16"] if _has_bf16(device) else ["fp32"]:
        for name in ("ours", *PEERS, "plain"):
            if name == "plain" and any(f"{peer} fp32 train" in samples for peer in PEERS):
                continue
            for measure, value in _turn(name, device, precision).items():
                samples[f"{name} {precision} {measure}"].append(value)
    samples["peak GFLOP/s"].append(own_steps.peak_flops(device) / 1e9)
    samples["reinforce_cost"].append(own_steps.reinforce_cost(workload, vocab, device))
    samples["meaning"].append(meaning.pairs_a_second(device))
    for name, command in processes.scoring_commands().items():
        samples[f"{name} seconds"].append(processes.cost(*command).seconds)


def _turn(name: str, device: torch.device, precision: str) -> dict[str, float]:
    python = ROOT / ".venv-peers/bin/python" if name in PEERS else sys.executable
    arguments = [name, "workload.json", device.type, precision]
    command = [str(python), "-W", "ignore", "-m", "benchmarks.speed.turn", *arguments]
    if not Path(python).exists():
        print(f"{name} is left out: {python} does not exist.", file=sys.stderr)
        return {}
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode == 0:
        return json.loads(result.stdout.splitlines()[-1])
    print(f"{name} failed in {precision}:\n{result.stderr}", file=sys.stderr)
    if name == "ours":
        sys.exit(1)
    return {}


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    info = Path("/proc/cpuinfo")
    return info.exists() and "bf16" in info.read_text()


def _ratios(medians: dict[str, float], workload: Workload) -> dict[str, float | None]:
    rivals = [name for name in (*PEERS, "plain") if f"{name} fp32 train" in medians]

    def lead(measure: str) -> float:
        return medians[f"ours {measure}"] / max(medians[f"{peer} {measure}"] for peer in rivals)

    def best_lead(measure: str) -> float:
        ours, *theirs = (
            max(medians[f"{name} {measure}"], medians.get(f"{name} {measure} approximate", 0))
            for name in ("ours", *rivals)
        )
        return ours / max(theirs)

    def best(name: str) -> float:
        exact = medians[f"{name} fp32 perplexity"]
        is_close = abs(medians.get(f"{name} bf16 perplexity", 0) / exact - 1) <= 0.01
        return max(medians[f"{name} fp32 train"], medians[f"{name} bf16 train"] if is_close else 0)

    timed = workload.train[WARM_UP:]
    flops = medians["ours fp32 train"] * useful_flops(workload, timed) / target_tokens(timed)
    tried_bf16 = "ours bf16 train" in medians
    return {
        "train_fp32": lead("fp32 train"),
        "train_best": best("ours") / max(map(best, rivals)) if tried_bf16 else None,
        "gemm_share": flops / 1e9 / medians["peak GFLOP/s"],
        "decode": min(best_lead("fp32 greedy"), best_lead("fp32 beam")),
        "decode_exact": min(lead("fp32 greedy"), lead("fp32 beam")),
        "reinforce_cost": medians["reinforce_cost"],
        "meaning": medians["meaning"],
        "scale": medians["scale"],
        "score_cli": medians["score seconds"] / medians["sacrebleu seconds"],
        "bootstrap": medians["compare seconds"] / medians["score seconds"],
    }


if __name__ == "__main__":
    main()
