"""The `score` stage: one output under each variant that its split allows. It stores no text."""

from dress.data.forms import ScoringSet, preferred_variant, read_scoring
from dress.evaluation.easse_check import check_against_easse
from dress.evaluation.scorers import SCORERS
from dress.metrics.faults import fault_rates
from dress.metrics.normalizing import easse_tokens
from dress.metrics.sentence_sari import token_sari
from dress.provenance.job import Job
from dress.provenance.recipe import Input, Recipe
from dress.stages.planning.planner import Planner
from dress.text.reading import read_lines
from dress.text.writing import write_json


def plan(planner: Planner, split: Input, output: Recipe) -> Recipe:
    settings = {"easse_check": planner.settings.evaluate.easse_check}
    inputs = {"split": split, "output": output.file()}
    return planner.add("score", output.label, settings, inputs, quotes_inputs=False)


def run(job: Job) -> None:
    sets = read_scoring(job.inputs["split"])
    outputs = {variant: read_lines(job.inputs["output"] / f"{variant}.txt") for variant in sets}
    results = {}
    for variant, scoring in sets.items():
        scorer = SCORERS[variant](scoring.source, scoring.references)
        [statistics] = scorer.count([outputs[variant]])
        statistics.save(job.out)
        scores = scorer.scores(outputs[variant], statistics)
        if variant == "easse" and job.settings["easse_check"]:
            check_against_easse(scoring.source, outputs[variant], scoring.references, scores)
        results[variant] = {
            **scores,
            "signatures": scorer.signatures(),
            "lines": statistics.lines,
            "references": len(scoring.references),
        }
    shown = preferred_variant(sets)
    results[shown] |= fault_rates(sets[shown].source, outputs[shown])
    write_json(job.out / "scores.json", results)
    write_json(job.out / "sentence_sari.json", _sentence_scores(sets[shown], outputs[shown]))


def _sentence_scores(scoring: ScoringSet, outputs: list[str]) -> list[float]:
    lines = zip(scoring.source, outputs, *scoring.references, strict=True)
    tokenized = (map(easse_tokens, line) for line in lines)
    return [
        round(100 * token_sari(source, output, references), 4)
        for source, output, *references in tokenized
    ]
