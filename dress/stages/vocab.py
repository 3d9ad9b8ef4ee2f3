"""The `vocab` stage: one table for each side of the anonymised training text."""

from dress.data.sentences import iter_sentences
from dress.data.vocabulary import Vocabulary
from dress.errors import UserError
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.anonymize import plan_text
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json


def plan(planner: Planner) -> Recipe:
    settings = planner.settings.vocabulary.model_dump()
    return planner.add("vocab", planner.dataset.name, settings, {"data": plan_text(planner)})


def run(job: Job) -> None:
    rare_count, max_size = job.settings["rare_count"], job.settings["max_size"]
    sizes = {}
    for side in ("source", "target"):
        sentences = iter_sentences(job.inputs["data"] / "train" / f"{side}.txt")
        vocabulary = Vocabulary.count(sentences, rare_count, max_size)
        if not vocabulary.words:
            raise UserError(
                f"{job.label}: no {side} word occurs more than {rare_count} times. "
                "Give more training pairs, or lower 'vocabulary.rare_count'."
            )
        vocabulary.save(job.out / f"{side}.txt")
        sizes[side] = len(vocabulary.words)
    write_json(job.out / "sizes.json", sizes)
