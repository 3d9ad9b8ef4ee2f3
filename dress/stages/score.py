"""The `score` stage: one output under each variant that its split allows. It stores no text."""

from collections.abc import Sequence

import numpy as np

from dress.data.forms import ScoringSet, preferred_variant, read_scoring
from dress.evaluation.checks import mismatch
from dress.evaluation.easse_check import check_against_easse
from dress.evaluation.loading import create_metric
from dress.evaluation.scorers import STANDARD, Scorer
from dress.metrics.faults import fault_rates
from dress.metrics.normalizing import easse_tokens
from dress.metrics.rewriting import rewriting_scores
from dress.metrics.sentence_sari import token_sari
from dress.provenance.job import Job
from dress.provenance.recipe import Input, Recipe, StageInputs
from dress.stages.planning.planner import Planner
from dress.text.reading import read_lines
from dress.text.writing import write_json


def plan(planner: Planner, split: Input, output: Recipe, metrics: Sequence[str] = ()) -> Recipe:
    """The standard metrics are always counted: the paper's claims and its tables need them."""
    evaluate = planner.settings.evaluate
    needs = StageInputs(
        {"easse_check": evaluate.easse_check}, {"split": split, "output": output.file()}
    )
    for_all_seeds = planner.within(seed=planner.settings.seeds[0])
    for name in sorted(set(metrics or evaluate.metrics) - STANDARD.keys()):
        needs |= for_all_seeds.ask(planner.extension("metric", name, "evaluate.metrics"))
    return planner.add("score", output.label, *needs, quotes_inputs=False)


def run(job: Job) -> None:
    sets = read_scoring(job.inputs["split"])
    outputs = {variant: read_lines(job.inputs["output"] / f"{variant}.txt") for variant in sets}
    shown = preferred_variant(sets)
    # These have no variants and may be costly, so they read only the more natural text.
    loaded = {each.name: create_metric(each, job.inputs) for each in job.using("metric", "judge")}
    further = Scorer(sets[shown].source, sets[shown].references, shown, loaded)
    [counted_once] = further.count([outputs[shown]])
    results = {}
    for variant, (_, sources, references) in sets.items():
        scorer = Scorer(sources, references, variant)
        counts = scorer.count([outputs[variant]])[0] | counted_once
        np.savez_compressed(job.out / f"statistics.{variant}.npz", allow_pickle=False, **counts)
        scores = scorer.scores(counts) | further.scores(counts)
        if variant == "easse" and job.settings["easse_check"]:
            check_against_easse(sources, outputs[variant], references, scores)
        results[variant] = {
            **scores,
            **rewriting_scores(sources, outputs[variant]),
            "signatures": scorer.signatures() | further.signatures(),
            "lines": len(sources),
            "references": len(references),
        }
    results[shown] |= fault_rates(sets[shown].source, outputs[shown])
    write_json(job.out / "scores.json", results)
    if problem := mismatch(further.sources, outputs[shown], further.references):
        write_json(job.out / "mismatch.json", problem)
    write_json(job.out / "sentence_sari.json", _sentence_scores(sets[shown], outputs[shown]))


def _sentence_scores(scoring: ScoringSet, outputs: list[str]) -> list[float]:
    lines = zip(scoring.source, outputs, *scoring.references, strict=True)
    tokenized = (map(easse_tokens, line) for line in lines)
    return [
        round(100 * token_sari(source, output, references), 4)
        for source, output, *references in tokenized
    ]
