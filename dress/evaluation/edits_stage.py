"""The `edits` stage: one output's edit operations against the source."""

from dress.data.forms import read_scoring
from dress.evaluation.edits import edit_scores, require_sentences
from dress.provenance.job import Job
from dress.text.reading import read_lines
from dress.text.writing import write_json


def run(job: Job) -> None:
    variant = job.settings["variant"]
    sources = read_scoring(job.inputs["split"])[variant].source
    path = job.inputs["output"] / f"{variant}.txt"
    outputs = read_lines(path)
    require_sentences(sources, f"The source in {job.inputs['split']}")
    require_sentences(outputs, str(path))
    write_json(job.out / "edits.json", edit_scores(sources, outputs))
