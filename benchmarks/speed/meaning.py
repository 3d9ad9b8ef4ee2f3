"""Pairs that `meaning` scores in a second. Alone: python -m benchmarks.speed.meaning"""

import torch

from benchmarks.speed.clock import seconds
from dress.data.test_sets import load_test_set
from dress.judges.meaning import Meaning


def pairs_a_second(device: torch.device) -> float:
    """ASSET's test sources with their first references, less copies, which need no model."""
    sources, references = load_test_set("asset_test", "easse")
    pairs = [pair for pair in zip(sources, references[0], strict=True) if pair[0] != pair[1]]
    sources, outputs = map(list, zip(*pairs, strict=True))
    judge = Meaning()
    judge.load({}, device.type)
    judge(sources[:8], outputs[:8])
    return len(pairs) / seconds(lambda: judge(sources, outputs), device)


if __name__ == "__main__":
    speed = pairs_a_second(torch.device("cpu"))
    print(f"{speed:.1f} pairs a second on {torch.get_num_threads()} threads")
