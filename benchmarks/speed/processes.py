"""Figures of whole processes: the scoring commands, and the stages at WikiLarge's size."""

import os
import subprocess
import sys
import time
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.corpus import plan
from dress.data.test_sets import load_test_set
from dress.pipeline.frozen import freeze
from dress.stages.planning.keys import TRAININGS
from dress.text.reading import read_lines
from dress.text.writing import remove, write_lines

DATA_STAGES = ("prepare", "anonymize", "vocab")
MODEL_STAGES = (*TRAININGS, "bundle", "decode")


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def cost(*arguments: object) -> Cost:
    """Of `python -m` with these arguments. Linux reports no peak below the caller's own."""
    start = time.perf_counter()
    command = [sys.executable, "-m", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - start, usage.ru_maxrss * unit / 1e9)


def scoring_commands() -> dict[str, list[object]]:
    """On TurkCorpus test. Two of its references stand in for systems."""
    sources, references = load_test_set("turkcorpus_test", "easse")
    source, *refs = files = [Path(f"turk.{index}.txt") for index in range(len(references) + 1)]
    for file, lines in zip(files, [sources, *references], strict=True):
        write_lines(file, lines)
    flags = ["--source", source, "--refs", *refs, "--outputs", refs[0]]
    return {
        "sacrebleu": ["sacrebleu", *refs, "--input", refs[0], "--lowercase"],
        "score": ["dress", "score", *flags],
        "compare": ["dress", "compare", *flags, "--baseline", refs[1]],
    }


def stage_costs(
    prepared: Path, pairs: int, stages: tuple[str, ...], threads: int
) -> dict[str, Cost]:
    """Paper-size models load all the data, but train for a few batches, saving after each."""
    files = {}
    for split, size in (("train", pairs), ("valid", 200), ("test", 359)):
        names = {"complex": f"{split}.source.txt", "simple": f"{split}.target.txt"}
        for name in names.values():
            lines = read_lines(prepared / split / name.removeprefix(f"{split}."))
            write_lines(Path(name), _stretched(lines, size))
        files[split] = names
    brief = {"pairs_per_epoch": 64, "valid_pairs": 64}
    planned = plan(
        datasets=["large"],
        corpora={"large": files},
        systems=["DRESS-LS"],
        checkpoints={"minutes": 0},
        reinforce={"prefix_start": 3, "epochs_per_prefix": 1, **brief},
        lm={"epochs": 1, "learning_rate": 0.1, **brief},  # its own overshoots in so few steps
        **{name: {"epochs": 1, **brief} for name in ("pretrain", "sae", "lexical")},
    )
    frozen, costs = freeze(planned), {}
    for recipe in (recipe for recipe in planned.recipes.values() if recipe.stage in stages):
        remove(recipe.folder)
        costs[recipe.stage] = cost("dress", "stage", frozen, recipe.folder, "--threads", threads)
    return costs


def scale(prepared: Path, pairs: int) -> float:
    """The data stages' time at so many pairs, over their time at a tenth as many."""
    small, large = (
        sum(one.seconds for one in stage_costs(prepared, size, DATA_STAGES, 1).values())
        for size in (pairs // 10, pairs)
    )
    return large / small


def _stretched(lines: list[str], size: int) -> list[str]:
    """Each further copy is marked, so it is no duplicate, and brings new long words with it."""

    def copy(line: str, number: int) -> str:
        words = (word + "x" * number * (len(word) > 9) for word in line.split())
        return " ".join([*words, "z" * number]).strip()

    return list(islice((copy(line, number) for number in count() for line in lines), size))
