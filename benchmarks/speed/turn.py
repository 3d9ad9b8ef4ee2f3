"""One contender's turn, in a process and an environment of its own. Prints JSON."""

import argparse
import json
import math
from functools import partial
from importlib import import_module
from pathlib import Path

import torch

from benchmarks.speed.clock import seconds
from benchmarks.speed.workload import SEARCHES, Batch, Contender, Ids, Workload, target_tokens

WARM_UP = 2  # batches
_LEAST_SECONDS = 1.5  # a shorter search is repeated


def measure(
    name: str, workload: Workload, device: torch.device, precision: str, approximate: bool = False
) -> dict[str, float]:
    torch.manual_seed(1)
    contender = import_module(f"benchmarks.speed.{name}").Contender(workload, device, precision)
    _train(contender, workload.train[:WARM_UP])
    timed = workload.train[WARM_UP:]
    results = {"train": target_tokens(timed) / seconds(partial(_train, contender, timed), device)}
    surprisal = sum(map(contender.surprisal, workload.valid))
    results["perplexity"] = math.exp(surprisal / target_tokens(workload.valid))
    if precision == "fp32":
        results |= _searches(contender, workload, device)
    if precision == "fp32" and approximate:
        contender.approximate()
        fastest = _searches(contender, workload, device)
        results |= {f"{search} approximate": speed for search, speed in fastest.items()}
    return results


def _searches(contender: Contender, workload: Workload, device: torch.device) -> dict[str, float]:
    """Sentences a second."""
    speeds = {}
    for search, beam_size in SEARCHES.items():
        _decode(contender, workload.decode[:1], beam_size)
        spent: list[float] = []
        while sum(spent) < _LEAST_SECONDS:
            spent.append(seconds(partial(_decode, contender, workload.decode, beam_size), device))
        speeds[search] = len(spent) * sum(map(len, workload.decode)) / sum(spent)
    return speeds


def _train(contender: Contender, batches: list[Batch]) -> None:
    for batch in batches:
        contender.train(batch)


def _decode(contender: Contender, batches: list[list[Ids]], beam_size: int) -> None:
    for sources in batches:
        lengths = contender.decode(sources, beam_size, len(sources[0]))
        if lengths != [len(sources[0])] * len(sources):
            raise RuntimeError(f"Outputs should have {len(sources[0])} words, not {set(lengths)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("workload", type=Path)
    parser.add_argument("device", type=torch.device)
    parser.add_argument("precision")
    parser.add_argument("--approximate", action="store_true")
    given = parser.parse_args()
    results = measure(
        given.name, Workload.load(given.workload), given.device, given.precision, given.approximate
    )
    print(json.dumps(results))
