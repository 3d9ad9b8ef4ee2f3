"""Fluency: the language model's probability per word (equation 10)."""

from collections.abc import Sequence
from typing import Any, Self

from dress.data.vocabulary import Vocabulary, load_vocabularies
from dress.extensions import Files, Planner, Rewrite
from dress.provenance.recipe import Recipe
from dress.rewards.empty import zero_if_empty


class Fluency:
    def inputs(self, planner: Planner) -> dict[str, Recipe]:
        return {"lm": planner.artifact("lm"), "vocab": planner.artifact("vocab")}

    def load(self, files: Files, device: str) -> None:
        from dress.models.language_model import LanguageModel

        self.using(LanguageModel.load(files["lm"], device), load_vocabularies(files["vocab"])[1])

    def using(self, model: Any, vocabulary: Vocabulary) -> Self:
        self.model, self.vocabulary = model.eval(), vocabulary
        return self

    def __call__(self, rewrites: Sequence[Rewrite]) -> list[float]:
        outputs = [self.vocabulary.encode(one.output) for one in rewrites]
        return zero_if_empty(self.model.mean_log_probabilities(outputs).exp().tolist(), rewrites)
