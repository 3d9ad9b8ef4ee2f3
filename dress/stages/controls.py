"""The `controls` stage: the values under which a model does best on a validation sample."""

import json
import logging

from dress.config.controls import Values
from dress.data.forms import preferred_variant
from dress.evaluation.scorers import SCORERS
from dress.inference.splits import SplitDecoder
from dress.provenance.job import Job
from dress.text.writing import write_json
from dress.training.examples import spread
from dress.tuning.climbing import climb

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    decoder = SplitDecoder(job)
    variant = preferred_variant(decoder.sets)
    _, sources, references = decoder.sets[variant]
    lines = spread(range(len(sources)), job.settings["search_pairs"])
    sample = [[side[line] for line in lines] for side in (sources, *references)]
    scorer = SCORERS[variant](sample[0], sample[1:])

    # A search takes minutes, so one that was stopped goes on from what it had tried.
    saved = job.work / "tried.json"
    tried = json.loads(saved.read_bytes()) if saved.exists() else []

    def score(values: Values) -> float:
        wanted = values.model_dump()
        scores = next((each["scores"] for each in tried if each["values"] == wanted), None)
        if scores is None:
            [statistics] = scorer.count([decoder.outputs(lines, values)[variant]])
            scores = statistics.scores()
            log.info(
                "%s: %s: SARI %.2f, BLEU %.2f", job.label, values, scores["sari"], scores["bleu"]
            )
            tried.append({"values": wanted, "scores": scores})
            write_json(saved, tried)
        return scores["sari"] - max(job.settings["min_bleu"] - scores["bleu"], 0)

    best = climb(score, Values(**job.settings["fixed"]))
    result = {"chosen": best.model_dump(), "sentences": len(lines), "tried": tried}
    write_json(job.out / "controls.json", result)
