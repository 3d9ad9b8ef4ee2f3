"""Relevance: the cosine of the source's and the output's sentence vectors (equation 9)."""

from collections.abc import Sequence

import torch
from torch import Tensor

from dress.data.vocabulary import Vocabulary
from dress.models.auto_encoder import AutoEncoder
from dress.rewards.reward import Rewrite, zero_if_empty


class Relevance:
    def __init__(self, model: AutoEncoder, vocabulary: Vocabulary) -> None:
        self.model, self.vocabulary = model.eval(), vocabulary

    def __call__(self, rewrites: Sequence[Rewrite]) -> Tensor:
        sentences = [one.source for one in rewrites] + [one.output for one in rewrites]
        vectors = self.model.vectors([self.vocabulary.encode(words) for words in sentences])
        sources, outputs = vectors.chunk(2)  # (B, H)
        return zero_if_empty(torch.cosine_similarity(sources, outputs), rewrites)
