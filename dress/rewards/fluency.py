"""Fluency: the language model's probability per word (equation 10)."""

from collections.abc import Sequence

from torch import Tensor

from dress.data.vocabulary import Vocabulary
from dress.models.language_model import LanguageModel
from dress.rewards.reward import Rewrite, zero_if_empty


class Fluency:
    def __init__(self, model: LanguageModel, vocabulary: Vocabulary) -> None:
        self.model, self.vocabulary = model.eval(), vocabulary

    def __call__(self, rewrites: Sequence[Rewrite]) -> Tensor:
        outputs = [self.vocabulary.encode(one.output) for one in rewrites]
        return zero_if_empty(self.model.mean_log_probabilities(outputs).exp(), rewrites)
