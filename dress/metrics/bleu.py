"""sacreBLEU's corpus BLEU in its two halves: counts for each line, then a score from totals."""

from collections.abc import Sequence
from typing import Any

import sacrebleu

from dress.metrics.base import Lines, MetricBase, References
from dress.metrics.normalizing import ascii_lower, tokens_13a


class Bleu(MetricBase):
    title = "BLEU"
    reads_references = True
    variant = "easse"

    def count_systems(
        self, sources: Lines, systems: Sequence[Lines], references: References
    ) -> list[Any]:
        """10 numbers a line: the two lengths, then the matched and all n-grams of each order."""
        rows = []
        for line in range(len(sources)):
            wanted = [[self._spelled(file[line])] for file in references]
            bleu = sacrebleu.BLEU(tokenize="none", force=True, references=wanted)
            found = [bleu.corpus_score([self._spelled(file[line])], None) for file in systems]
            rows.append(
                [[each.sys_len, each.ref_len, *each.counts, *each.totals] for each in found]
            )
        return list(zip(*rows, strict=True))

    def score(self, totals: Sequence[float]) -> float:
        written, wanted, *ngrams = map(int, totals)
        return sacrebleu.BLEU.compute_bleu(ngrams[:4], ngrams[4:], written, wanted, "exp").score

    def signature(self, sources: Lines, references: References) -> dict[str, object]:
        case = "ascii-lower" if self.variant == "paper" else "lower"
        return {"case": case, "tok": "13a", "smooth": "exp", "sacrebleu": sacrebleu.__version__}

    def _spelled(self, line: str) -> str:
        return " ".join(tokens_13a(ascii_lower(line) if self.variant == "paper" else line.lower()))
