"""Relevance: the cosine of the source's and the output's sentence vectors (equation 9)."""

from collections.abc import Sequence
from typing import Any, Self

from dress.data.vocabulary import Vocabulary
from dress.extensions import Files, Planner, Rewrite
from dress.provenance.recipe import Recipe
from dress.rewards.empty import zero_if_empty


class Relevance:
    def inputs(self, planner: Planner) -> dict[str, Recipe]:
        return {"sae": planner.artifact("sae"), "vocab": planner.artifact("vocab")}

    def load(self, files: Files, device: str) -> None:
        from dress.models.auto_encoder import AutoEncoder

        folder = files["sae"]
        self.using(AutoEncoder.load(folder, device), Vocabulary.load(folder / "vocabulary.txt"))

    def using(self, model: Any, vocabulary: Vocabulary) -> Self:
        self.model, self.vocabulary = model.eval(), vocabulary
        return self

    def __call__(self, rewrites: Sequence[Rewrite]) -> list[float]:
        import torch

        sentences = [one.source for one in rewrites] + [one.output for one in rewrites]
        vectors = self.model.vectors([self.vocabulary.encode(words) for words in sentences])
        sources, outputs = vectors.chunk(2)  # (B, H)
        return zero_if_empty(torch.cosine_similarity(sources, outputs).tolist(), rewrites)
