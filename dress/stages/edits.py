"""The `edits` stage: one output's edit operations against the source."""

import numpy as np

from dress.data.datasets import TestSet
from dress.data.forms import read_scoring, spell
from dress.evaluation.edits import LINE_EDITS, count_lines, require_sentences, summarize_edits
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.planning.planner import Planner
from dress.text.reading import read_lines
from dress.text.tokens import looks_tokenized, tokenize
from dress.text.writing import write_json


def plan(planner: Planner, test_set: TestSet, output: Recipe) -> Recipe:
    inputs = {"split": test_set.prepared.file("test"), "output": output.file()}
    settings = {"variant": test_set.variant}
    return planner.add("edits", output.label, settings, inputs, quotes_inputs=False)


def run(job: Job) -> None:
    variant = job.settings["variant"]
    form, sources, _ = read_scoring(job.inputs["split"])[variant]
    path = job.inputs["output"] / f"{variant}.txt"
    outputs = read_lines(path)
    require_sentences(sources, f"The source in {job.inputs['split']}")
    require_sentences(outputs, str(path))
    if form != "plain" and not looks_tokenized(outputs):
        # TER splits at spaces alone, so each attached comma would count as two edits.
        outputs = [spell(tokenize(line), form) for line in outputs]
    lines = count_lines(sources, outputs)
    write_json(job.out / "edits.json", summarize_edits(lines))
    np.save(job.out / LINE_EDITS, [(sum(line.edits), line.source_tokens) for line in lines])
