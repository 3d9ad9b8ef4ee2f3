"""The two variants: how each prepares the text for the same counting routines."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import sacrebleu

from dress.evaluation.statistics import METRICS, Statistics
from dress.metrics.bleu import BleuCounter
from dress.metrics.fkgl import easse_counts, paper_counts
from dress.metrics.normalizing import ascii_lower, easse_tokens, tokens_13a
from dress.metrics.rewriting import rewriting_scores
from dress.metrics.sari import SariCounter
from dress.metrics.signatures import signature

PAPER_WEIGHT = 8  # the paper's SARI takes this many references for granted

Lines = Sequence[str]


class Scorer(ABC):
    """Scores outputs against one test set. `references` has one list per reference file."""

    variant: str

    def __init__(self, sources: Lines, references: Sequence[Lines]) -> None:
        self.sources, self.references = sources, references

    def count(self, systems: Sequence[Lines]) -> list[Statistics]:
        """Line by line, so that each is prepared once for all systems and then let go."""
        sari: list[list[list[int]]] = [[] for _ in systems]
        bleu: list[list[list[int]]] = [[] for _ in systems]
        by_line = zip(*self.references, strict=True), zip(*systems, strict=True)
        for source, references, outputs in zip(self.sources, *by_line, strict=True):
            sari_counter = self._sari_counter(source, references)
            bleu_counter = BleuCounter([self._bleu_tokens(line) for line in references])
            for system, output in enumerate(outputs):
                sari[system].append(sari_counter.count(self._sari_tokens(output)))
                bleu[system].append(bleu_counter.count(self._bleu_tokens(output)))
        fkgl = map(self._fkgl_counts, systems)
        return [
            Statistics(self.variant, dict(zip(METRICS, map(np.array, rows), strict=True)))
            for rows in zip(sari, bleu, fkgl, strict=True)
        ]

    def scores(self, outputs: Lines, statistics: Statistics) -> dict[str, float]:
        return statistics.scores() | rewriting_scores(self.sources, outputs)

    def signatures(self, **more: object) -> dict[str, str]:
        sari, bleu, fkgl = self._choices()
        references = {"refs": len(self.references)}
        library = {"smooth": "exp", "sacrebleu": sacrebleu.__version__}
        choices = {"sari": references | sari, "bleu": references | bleu | library, "fkgl": fkgl}
        return {
            metric: signature(metric, variant=self.variant, **fields, **more)
            for metric, fields in choices.items()
        }

    @abstractmethod
    def _sari_counter(self, source: str, references: Lines) -> SariCounter: ...

    @abstractmethod
    def _sari_tokens(self, output: str) -> list[str]: ...

    @abstractmethod
    def _bleu_tokens(self, line: str) -> list[str]: ...

    @abstractmethod
    def _fkgl_counts(self, outputs: Lines) -> list[tuple[int, int, int]]: ...

    @abstractmethod
    def _choices(self) -> list[dict[str, object]]:
        """What the signatures of SARI, BLEU and FKGL say about this variant."""


class EasseScorer(Scorer):
    """The defaults of EASSE's command line (Alva-Manchego et al., 2019)."""

    variant = "easse"

    def _sari_counter(self, source: str, references: Lines) -> SariCounter:
        tokens = [easse_tokens(line) for line in references]
        return SariCounter(easse_tokens(source), tokens, weight=len(references))

    def _sari_tokens(self, output: str) -> list[str]:
        return easse_tokens(output)

    def _bleu_tokens(self, line: str) -> list[str]:
        return easse_tokens(line)

    def _fkgl_counts(self, outputs: Lines) -> list[tuple[int, int, int]]:
        return [easse_counts(easse_tokens(line)) for line in outputs]

    def _choices(self) -> list[dict[str, object]]:
        return [{"case": "lower", "tok": "13a"}] * 3


class PaperScorer(Scorer):
    """The scorers behind Table 1 of Zhang and Lapata (2017)."""

    variant = "paper"

    def __init__(self, sources: Lines, references: Sequence[Lines]) -> None:
        super().__init__(sources, references)
        # This SARI lowercases nothing, so the authors lowercased outputs for a lower-case test set.
        self._lowers_outputs = all(
            line == ascii_lower(line) for lines in (sources, *references) for line in lines
        )

    def _sari_counter(self, source: str, references: Lines) -> SariCounter:
        return SariCounter(source.split(), [tokens_13a(line) for line in references], PAPER_WEIGHT)

    def _sari_tokens(self, output: str) -> list[str]:
        return tokens_13a(ascii_lower(output) if self._lowers_outputs else output)

    def _bleu_tokens(self, line: str) -> list[str]:
        return tokens_13a(ascii_lower(line))

    def _fkgl_counts(self, outputs: Lines) -> list[tuple[int, int, int]]:
        return [paper_counts(outputs)]

    def _choices(self) -> list[dict[str, object]]:
        case = "ascii-lower-outputs" if self._lowers_outputs else "mixed"
        return [
            {"weight": PAPER_WEIGHT, "case": case, "tok": "13a", "source-tok": "none"},
            {"case": "ascii-lower", "tok": "13a"},
            {"tok": "none", "length": "floor"},
        ]


SCORERS: dict[str, type[Scorer]] = {"easse": EasseScorer, "paper": PaperScorer}
