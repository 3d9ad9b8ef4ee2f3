"""The `controls` stage: the values under which a model does best on a validation sample."""

import json
import logging
from collections.abc import Callable, Iterator
from functools import cache

from dress.config.controls import Values
from dress.data.controls import GRIDS
from dress.data.datasets import TestSet
from dress.data.forms import preferred_variant
from dress.evaluation.scorers import Scorer
from dress.inference.splits import SplitDecoder
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import decode
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json
from dress.training.examples import spread

_START = Values(length=0.85, similarity=0.6, word_rank=0.75)
_STRIDES = (2, 1)  # in places on a control's grid
_SENTENCES = (None, 1, 2)

log = logging.getLogger(__name__)


def plan(planner: Planner, bundle: Recipe, test_set: TestSet, label: str) -> Recipe:
    controls, guard = planner.settings.controls, planner.settings.evaluate.guard
    settings = {
        **controls.model_dump(include={"search_pairs", "min_bleu"}),
        "fixed": controls.fixed.get(test_set.name, Values()).model_dump(exclude_unset=True),
    }
    chooser = test_set if test_set.has_valid else planner.dataset.test_sets[0]
    needs = StageInputs(settings) | decode.plan_inputs(planner, bundle, chooser, "valid", guard)
    return planner.add("controls", label, *needs, quotes_inputs=False)


def run(job: Job) -> None:
    from dress.models.device import choose_device

    decoder = SplitDecoder(job, choose_device(job.device, job.threads).type)
    variant = preferred_variant(decoder.sets)
    _, sources, references = decoder.sets[variant]
    lines = spread(range(len(sources)), job.settings["search_pairs"])
    sample = [[side[line] for line in lines] for side in (sources, *references)]
    scorer = Scorer(sample[0], sample[1:], variant)

    # A search takes minutes, so one that was stopped goes on from what it had tried.
    saved = job.work / "tried.json"
    tried = json.loads(saved.read_bytes()) if saved.exists() else []

    def score(values: Values) -> float:
        wanted = values.model_dump()
        scores = next((each["scores"] for each in tried if each["values"] == wanted), None)
        if scores is None:
            [counts] = scorer.count([decoder.outputs(lines, values)[variant]])
            scores = scorer.scores(counts)
            log.info(
                "%s: %s: SARI %.2f, BLEU %.2f", job.label, values, scores["sari"], scores["bleu"]
            )
            tried.append({"values": wanted, "scores": scores})
            write_json(saved, tried)
        return scores["sari"] - max(job.settings["min_bleu"] - scores["bleu"], 0)

    best = climb(score, Values(**job.settings["fixed"]))
    result = {"chosen": best.model_dump(), "sentences": len(lines), "tried": tried}
    write_json(job.out / "controls.json", result)


def climb(score: Callable[[Values], float], fixed: Values) -> Values:
    """Change one control at a time for as long as that gains, first in long strides."""
    score = cache(score)
    pinned = fixed.model_dump(exclude_unset=True)
    best = _START.model_copy(update=pinned)
    for stride in _STRIDES:
        last = None
        while best != last:
            last = best
            for name in (name for name in GRIDS if name not in pinned):
                # The first neighbour that gains is taken, since each try decodes the sample.
                while step := next(
                    (one for one in _neighbours(best, name, stride) if score(one) > score(best)),
                    None,
                ):
                    best = step
    return best


def _neighbours(values: Values, name: str, stride: int) -> Iterator[Values]:
    options: list[float | None] = [*_SENTENCES]
    if name != "sentences":
        grid = GRIDS[name]
        place = grid.index(getattr(values, name))
        options = [grid[at] for at in (place - stride, place + stride) if 0 <= at < len(grid)]
    return (values.model_copy(update={name: option}) for option in options)
