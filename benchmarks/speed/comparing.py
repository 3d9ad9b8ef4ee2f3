"""DRESS and its peers in turn, on the same batches."""

import json
import subprocess
import sys
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parents[2]
PEERS = ("opennmt", "joey")

Samples = dict[str, list[float]]


def take_turns(samples: Samples, device: torch.device, approximate: bool = False) -> None:
    """One round, on the working directory's workload.json. `approximate` adds 8-bit searches."""
    for precision in ["fp32", "bf16"] if _has_bf16(device) else ["fp32"]:
        for name in ("ours", *PEERS, "plain"):
            if name == "plain" and any(f"{peer} fp32 train" in samples for peer in PEERS):
                continue
            for measure, value in _turn(name, device, precision, approximate).items():
                samples[f"{name} {precision} {measure}"].append(value)


def leads(medians: dict[str, float]) -> dict[str, float | None]:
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

    tried_bf16 = "ours bf16 train" in medians
    return {
        "train_fp32": lead("fp32 train"),
        "train_best": best("ours") / max(map(best, rivals)) if tried_bf16 else None,
        "decode": min(best_lead("fp32 greedy"), best_lead("fp32 beam")),
        "decode_exact": min(lead("fp32 greedy"), lead("fp32 beam")),
    }


def _turn(name: str, device: torch.device, precision: str, approximate: bool) -> dict[str, float]:
    python = ROOT / ".venv-peers/bin/python" if name in PEERS else sys.executable
    arguments = [name, "workload.json", device.type, precision, *["--approximate"] * approximate]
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
