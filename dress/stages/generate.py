"""The `generate` stage: parallel files from the grammar. No two splits share a sentence."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random

from dress.config.corpora import Generated
from dress.data.grammar import Grammar, Sentence
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.planning.planner import Planner
from dress.text.writing import write_lines

_NAME_OR_NUMBER = re.compile(r"[A-Z][a-z]+|\d+")


def plan(planner: Planner, label: str, settings: Generated) -> Recipe:
    return planner.add("generate", label, settings.model_dump(), {})


def run(job: Job) -> None:
    random = Random(job.settings["seed"])
    sentences = _new_sentences(Grammar(random))
    for split in ("test", "valid", "train"):
        chosen = list(islice(sentences, job.settings[split]))
        write_lines(job.out / f"{split}.complex.txt", (one.text for one in chosen))
        for index in range(1 if split == "train" else job.settings["references"]):
            references = (one.simplified(random) for one in chosen)
            write_lines(job.out / f"{split}.simple.{index}.txt", references)


def _new_sentences(grammar: Grammar) -> Iterator[Sentence]:
    """New even to a model, which sees no difference between two names."""
    seen = set()
    while True:
        sentence = grammar.sentence()
        shape = _NAME_OR_NUMBER.sub("_", sentence.text)
        if shape not in seen:
            seen.add(shape)
            yield sentence
