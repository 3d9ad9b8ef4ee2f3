"""The `vocab` stage: one table for each side of the anonymised training text."""

from dress.data.sentences import iter_sentences
from dress.data.vocabulary import Vocabulary, load_vocabularies
from dress.errors import UserError
from dress.policies.starting import SETTING, locate_start
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.anonymize import plan_text
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json

_SIDES = ("source", "target")


def plan(planner: Planner) -> Recipe:
    """A model whose training goes on keeps the words that it has."""
    start = locate_start(planner)
    for folder in sorted(start.rglob("vocab")) if start else ():
        given = {"given": planner.user_file(str(folder), SETTING)}
        return planner.add("vocab", planner.dataset.name, {}, given)
    settings = planner.settings.vocabulary.model_dump()
    return planner.add("vocab", planner.dataset.name, settings, {"data": plan_text(planner)})


def run(job: Job) -> None:
    given = job.inputs.get("given")
    vocabularies = load_vocabularies(given) if given else [_count(job, side) for side in _SIDES]
    sides = dict(zip(_SIDES, vocabularies, strict=True))
    for side, vocabulary in sides.items():
        vocabulary.save(job.out / f"{side}.txt")
    write_json(job.out / "sizes.json", {side: len(each.words) for side, each in sides.items()})


def _count(job: Job, side: str) -> Vocabulary:
    rare_count, max_size = job.settings["rare_count"], job.settings["max_size"]
    sentences = iter_sentences(job.inputs["data"] / "train" / f"{side}.txt")
    vocabulary = Vocabulary.count(sentences, rare_count, max_size)
    if not vocabulary.words:
        raise UserError(
            f"{job.label}: no {side} word occurs more than {rare_count} times. "
            "Give more training pairs, or lower 'vocabulary.rare_count'."
        )
    return vocabulary
