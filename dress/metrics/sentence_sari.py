"""SARI of one sentence (Xu et al., 2016), from 0 to 1: the simplicity reward's measure.

It is not corpus SARI on one line: it averages ratios over n-grams, and deletion has no recall.
"""

from collections import Counter
from collections.abc import Hashable, Sequence

_ORDERS = 4

Tokens = Sequence[Hashable]


def sentence_sari(source: str, output: str, references: Sequence[str]) -> float:
    """On text as the authors' reward read it: A-Z lowercased, and cut at every single space."""
    return token_sari(_tokens(source), _tokens(output), [_tokens(line) for line in references])


def token_sari(source: Tokens, output: Tokens, references: Sequence[Tokens]) -> float:
    """On tokens of any hashable kind, compared as they are."""
    total = 0.0
    for order in range(1, _ORDERS + 1):
        in_references: list[Hashable] = []
        for reference in references:
            in_references += _ngrams(reference, order)
        total += _keep_delete_add(
            _count(_ngrams(source, order)),
            _count(_ngrams(output, order)),
            _count(in_references),
            len(references),
        )
    return total / (3 * _ORDERS)


def _keep_delete_add(
    source: dict[Hashable, int],
    output: dict[Hashable, int],
    references: dict[Hashable, int],
    weight: int,
) -> float:
    """The sum of one order's three scores. Training calls this most, hence no min() or max()."""
    kept = keepable = deleted = 0
    keep_precision = keep_recall = delete_precision = 0.0
    for ngram, in_source in source.items():
        in_output, wanted = output.get(ngram, 0), references.get(ngram, 0)
        if in_output:
            kept += 1
        if wanted:
            keepable += 1
            if in_output:
                keeps = weight * (in_source if in_source < in_output else in_output)
                right = keeps if keeps < wanted else wanted
                keep_precision += right / keeps
                keep_recall += right / (
                    wanted if wanted < weight * in_source else weight * in_source
                )
        if in_source > in_output:
            deleted += 1
            deletes = weight * (in_source - in_output)
            if deletes > wanted:
                delete_precision += (deletes - wanted) / deletes

    score = delete_precision / deleted if deleted else 0.0
    if keep_precision:
        precision, recall = keep_precision / kept, keep_recall / keepable
        score += 2 * precision * recall / (precision + recall)
    added, addable = output.keys() - source.keys(), references.keys() - source.keys()
    if added:
        score += 2 * len(added & addable) / (len(added) + len(addable))
    return score


def _ngrams(tokens: Tokens, order: int) -> Sequence[Hashable]:
    if order == 1:
        return tokens
    return list(zip(*[tokens[start:] for start in range(order)], strict=False))


def _count(ngrams: Sequence[Hashable]) -> dict[Hashable, int]:
    # Most lists have no repeat, and then this is several times quicker than a Counter.
    counts = dict.fromkeys(ngrams, 1)
    return counts if len(counts) == len(ngrams) else Counter(ngrams)


def _tokens(line: str) -> list[bytes]:
    return line.encode(errors="surrogatepass").lower().split(b" ")  # bytes lowercase A-Z only
