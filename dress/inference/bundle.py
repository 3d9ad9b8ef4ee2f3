"""A trained system as one folder: weights, vocabularies, tagger and decoding settings."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from pydantic import BaseModel

from dress.config.training import Decode
from dress.data.entities import Anonymized
from dress.data.vocabulary import load_vocabularies
from dress.decoding.beam import beam_search
from dress.decoding.greedy import BATCH_SIZE, Hypothesis, greedy_search, in_batches
from dress.decoding.mixture import Mixture
from dress.errors import UserError
from dress.inference.repair import repair
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.lexical import LexicalModel
from dress.models.policy import Policy

FORMAT_VERSION = 1
DESCRIPTION = "bundle.json"


class Description(BaseModel):
    format_version: int = FORMAT_VERSION
    system: str
    lexical: bool
    decode: Decode
    tagger: dict[str, Any]
    max_tokens: int  # the longest sentence that it was trained on


def read_description(folder: Path) -> Description:
    path = folder / DESCRIPTION
    if not path.is_file():
        raise UserError(
            f"{folder} is not a model: it has no {DESCRIPTION}. "
            "Give a folder such as results/models/demo/DRESS-LS."
        )
    try:
        content = json.loads(path.read_bytes())
        if content["format_version"] <= FORMAT_VERSION:
            return Description.model_validate(content)
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path} is damaged. Copy the model again.") from None
    raise UserError(f"{folder} was written by a newer DRESS. Upgrade to use it.")


class Bundle:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.description = read_description(folder)
        policy = EncoderDecoder.load(folder / "policy", device)
        try:
            self.source, self.target = load_vocabularies(folder / "vocab")
        except (OSError, UnicodeError) as error:
            raise UserError(f"The model in {folder} is damaged or incomplete: {error}") from None
        sizes = policy.sizes["source_words"], policy.sizes["target_words"]
        if sizes != (len(self.source), len(self.target)):
            raise UserError(f"{folder / 'vocab'} does not belong to the model. Copy it again.")

        self.policy: Policy = policy
        if self.description.lexical:
            lexical, decode = LexicalModel.load(folder / "lexical", device), self.description.decode
            self.policy = Mixture(policy, lexical, decode.eta, decode.mix)

    def search(self, sentences: Sequence[Sequence[str]]) -> list[Hypothesis]:
        decode = self.description.decode
        search = partial(greedy_search, self.policy, max_length_ratio=decode.max_length_ratio)
        if decode.beam_size > 1:
            options = decode.model_dump(include={"beam_size", "max_length_ratio", "length_penalty"})
            search = partial(beam_search, self.policy, **options)
        sources = [self.source.encode(sentence) for sentence in sentences]
        return in_batches(search, sources, max(1, BATCH_SIZE // decode.beam_size))

    def finish(
        self, hypothesis: Hypothesis, source: Anonymized, counts: Counter[str] | None = None
    ) -> list[str]:
        """The output's real words. An empty source has an empty output."""
        if not source.tokens:
            return []
        offset = int(self.description.decode.unk_offset)
        counts = Counter() if counts is None else counts
        return repair(hypothesis, source, self.target, offset, counts)
