"""PBMT-R, SBMT-SARI and Hybrid: what each trains, and how it rewrites."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from dress.config.settings import Settings
from dress.extensions import Files, Traits, ours
from dress.systems.phrase_based.casing import Words, lowered, recased
from dress.systems.phrase_based.decoder import Decoder
from dress.systems.phrase_based.needs import require
from dress.systems.phrase_based.rules import Table
from dress.systems.phrase_based.steps import Parts, plan_core, plan_structure
from dress.systems.phrase_based.structure import Restructurer
from dress.systems.spec import SystemSpec
from dress.text.tokens import detokenize, tokenize


class Core:
    """Takes the decoder's best output."""

    name: str
    tuned_for = "bleu"

    def specs(self, settings: Settings, traits: Traits) -> list[SystemSpec]:
        return [SystemSpec(self.name, "none", own=ours("system", self.name))]

    def inputs(self, planner: Any) -> Parts:
        return plan_core(planner, self.tuned_for)

    def load(self, files: Files, device: str) -> None:
        require("kenlm")
        tuned = json.loads(files["weights.json"].read_bytes())
        self._decoder = Decoder(Table(files["rules.tsv"]), files["lm.arpa"], tuned["beam_size"])
        self._weights = np.array([tuned["weights"][name] for name in self._decoder.features])

    def rewrite(self, sentences: Sequence[str]) -> list[str]:
        sources = map(tokenize, sentences)
        return [detokenize(recased(self._search(lowered(each)), each)) for each in sources]

    def _search(self, source: Words) -> Words:
        return self._decoder.best(source, self._weights, 1)[0].words


class PbmtR(Core):
    """Wubben, van den Bosch and Krahmer (2012)."""

    name = "PBMT-R"

    def _search(self, source: Words) -> Words:
        """Of the ten best, the furthest from the source in words; of equals, the best."""
        outputs = (each.words for each in self._decoder.best(source, self._weights, 10))
        return max(outputs, key=lambda words: Levenshtein.distance(source, words))


class SbmtSari(Core):
    """Xu et al. (2016)."""

    name, tuned_for = "SBMT-SARI", "sari"


class Hybrid(Core):
    """Narayan and Gardent (2014)."""

    name = "Hybrid"

    def inputs(self, planner: Any) -> Parts:
        return super().inputs(planner) | plan_structure(planner)

    def load(self, files: Files, device: str) -> None:
        require("spacy")
        super().load(files, device)
        self._restructure = Restructurer(files["parser"], files["structure.json"])

    def rewrite(self, sentences: Sequence[str]) -> list[str]:
        sources = [tokenize(sentence) for sentence in sentences]
        outputs = []
        for source, parts in zip(sources, self._restructure(sources), strict=True):
            words = [word for part in parts for word in self._search(lowered(part))]
            outputs.append(detokenize(recased(words, source)))
        return outputs
