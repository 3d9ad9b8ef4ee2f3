"""A trained LSTM system as one folder: weights, vocabularies, tagger and decoding settings."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import torch

from dress.config.controls import Values
from dress.data.controls import CONTROL_TOKENS, control_ids
from dress.data.entities import Anonymized, anonymize_sentences
from dress.data.taggers.interface import Tagger
from dress.data.taggers.loading import load_tagger
from dress.data.vocabulary import load_vocabularies
from dress.decoding.greedy import Hypothesis
from dress.decoding.mixture import Mixture
from dress.decoding.search import search
from dress.errors import UserError
from dress.inference.description import read_description
from dress.inference.repair import repair
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.lexical import LexicalModel
from dress.models.policy import Policy
from dress.text.tokens import detokenize, tokenize


class Bundle:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.folder, self.device = folder, device
        self.description = read_description(folder)
        policy = EncoderDecoder.load(folder / "policy", device)
        try:
            self.source, self.target = load_vocabularies(folder / "vocab")
        except (OSError, UnicodeError) as error:
            raise UserError(f"The model in {folder} is damaged or incomplete: {error}") from None
        controls = 0 if self.description.controls is None else CONTROL_TOKENS
        sizes = policy.sizes["source_words"] - controls, policy.sizes["target_words"]
        if sizes != (len(self.source), len(self.target)):
            raise UserError(f"{folder / 'vocab'} does not belong to the model. Copy it again.")

        self.policy: Policy = policy
        if self.description.lexical:
            lexical, decode = LexicalModel.load(folder / "lexical", device), self.description.decode
            self.policy = Mixture(policy, lexical, decode.eta, decode.mix)

    @cached_property
    def tagger(self) -> Tagger:
        return load_tagger(self.description.tagger, self.folder / "tagger", self.device.type)

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        sources = anonymize_sentences([tokenize(text) for text in sentences], self.tagger)
        found = self.search([source.tokens for source in sources], controls)
        return [detokenize(self.finish(*pair)) for pair in zip(found, sources, strict=True)]

    def search(
        self, sentences: Sequence[Sequence[str]], controls: Values | None
    ) -> list[Hypothesis]:
        """Control tokens are read last, so they lie beyond the attention that repairs look at."""
        first = control_ids(controls, len(self.source))
        sources = [[*first, *self.source.encode(sentence)] for sentence in sentences]
        return search(self.policy, sources, self.description.decode)

    def finish(
        self, hypothesis: Hypothesis, source: Anonymized, counts: Counter[str] | None = None
    ) -> list[str]:
        """The output's real words. An empty source has an empty output."""
        if not source.tokens:
            return []
        offset = int(self.description.decode.unk_offset)
        counts = Counter() if counts is None else counts
        return repair(hypothesis, source, self.target, offset, counts)
