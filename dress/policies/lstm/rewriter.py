"""An LSTM's bundle at work: tagging, search, and the repair of rare words and names."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from dress.config.controls import Values
from dress.data.controls import control_ids
from dress.data.entities import Anonymized, anonymize_sentences
from dress.data.sentences import iter_pairs
from dress.data.taggers.interface import load_tagger
from dress.data.vocabulary import Words, load_vocabularies
from dress.decoding.greedy import Hypothesis
from dress.decoding.mixture import Mixture
from dress.decoding.search import search
from dress.errors import UserError
from dress.extensions import Files, Tagger
from dress.inference.description import Description
from dress.models.encoder_decoder import EncoderDecoder, in_reading_order
from dress.models.lexical import LexicalModel
from dress.models.policy import Policy
from dress.policies.lstm.repair import repair, right_copies
from dress.text.tokens import detokenize, tokenize

_OFFSET_SAMPLE = 500
_ATTENTION_MAPS = 3
_READABLE_LENGTH = 18  # the sentences nearest to this length get an attention map


class LstmRewriter:
    def __init__(self, files: Files, folder: Path, description: Description, device: str) -> None:
        self.files, self.device = {**files, "tagger_model": folder / "tagger"}, device
        self.description = description
        policy = EncoderDecoder.load(folder / "policy", device)
        try:
            self.source, self.target = load_vocabularies(folder / "vocab")
        except (OSError, UnicodeError) as error:
            raise UserError(f"The model in {folder} is damaged or incomplete: {error}") from None
        sizes = Words(self.source, self.target).sizes(description.controls is not None)
        if sizes != (policy.sizes["source_words"], policy.sizes["target_words"]):
            raise UserError(f"{folder / 'vocab'} does not belong to the model. Copy it again.")

        decode = description.decode
        self.policy: Policy = policy
        self._in_bytes = decode.int8 and device == "cpu"
        if self._in_bytes:
            from dress.models.in_bytes import ByteOutput, BytePolicy

            self.policy = BytePolicy(policy)
        if description.lexical:
            lexical = LexicalModel.load(folder / "lexical", device)
            self.policy = mixture = Mixture(self.policy, lexical, decode.eta, decode.mix)
            if self._in_bytes:
                mixture.output = ByteOutput.of(lexical.output)

    @cached_property
    def tagger(self) -> Tagger:
        description = self.description
        return load_tagger(description.tagger, self.files, self.device, description.extensions)

    @cached_property
    def _in_target(self) -> list[int]:
        return self.target.encode(self.source.decode(range(len(self.source))))

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        misc = self.description.tagger.get("misc", True)
        sources = anonymize_sentences([tokenize(text) for text in sentences], self.tagger, misc)
        return [detokenize(words) for words in self.rewrite_anonymized(sources, controls)[0]]

    def rewrite_anonymized(
        self, sources: Sequence[Anonymized], controls: Values | None
    ) -> tuple[list[list[str]], dict[str, Any]]:
        """The outputs' real words, and the counts of repairs and some attention maps."""
        sentences, counts = [source.tokens for source in sources], Counter[str]()
        found, offset = self.search(sentences, controls), int(self.description.decode.unk_offset)
        outputs = [
            repair(hypothesis, source, self.target, offset, counts) if source.tokens else []
            for hypothesis, source in zip(found, sources, strict=True)
        ]

        def awkwardness(index: int) -> tuple[bool, int]:
            return not found[index].words, abs(len(sentences[index]) - _READABLE_LENGTH)

        shown = sorted(range(len(sentences)), key=awkwardness)[:_ATTENTION_MAPS]
        maps = [self._attention_map(index, sentences[index], found[index]) for index in shown]
        return outputs, {"repairs": dict(sorted(counts.items())), "attention": maps}

    def search(
        self, sentences: Sequence[Sequence[str]], controls: Values | None
    ) -> list[Hypothesis]:
        """Control tokens are read last, so they lie beyond the attention that repairs look at."""
        first = control_ids(controls, len(self.source))
        sources = [[*first, *self.source.encode(sentence)] for sentence in sentences]
        decode, threads = self.description.decode, torch.get_num_threads() if self._in_bytes else 1
        return search(self.policy, sources, decode, in_target=self._in_target, threads=threads)

    def right_copies(self, valid: Path) -> list[int]:
        """At offsets 0 and 1, as attention over a reversed source often trails by a word."""
        pairs = [
            (source, reference)
            for source, reference in iter_pairs(valid)
            if any(word not in self.target for word in source)
        ][:_OFFSET_SAMPLE]
        found = self.search([source for source, _ in pairs], self.description.controls)
        return [
            sum(
                right_copies(hypothesis, *pair, self.target, offset)
                for hypothesis, pair in zip(found, pairs, strict=True)
            )
            for offset in (0, 1)
        ]

    def _attention_map(self, index: int, source: list[str], found: Hypothesis) -> dict[str, Any]:
        weights = in_reading_order(found.attention, len(source))
        return {
            "index": index,
            "source": [*source, "</s>"],
            "output": [*self.target.decode(found.words), "</s>"],
            "weights": weights.double().round(decimals=4).tolist(),
        }
