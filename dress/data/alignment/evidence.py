"""The likeliest partners of each simple sentence, and the evidence for each such pair.

Shapes: C complex sentences, S simple sentences, N candidate pairs.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from dress.data.alignment import overlap
from dress.data.alignment.overlap import Terms

CANDIDATES = 3  # for each simple sentence
_REACH = 2  # sentences on either side that count as context
_LEAST_SIMILARITY = 0.1  # or context alone could link two unrelated sentences


class Candidates(NamedTuple):
    complex: np.ndarray  # (N,)
    simple: np.ndarray  # (N,)
    evidence: dict[str, np.ndarray]  # (N,) each


def find_candidates(
    complex_sentences: Sequence[str], simple_sentences: Sequence[str], meaning: np.ndarray | None
) -> Candidates:
    """`meaning` is the (C, S) similarity of sentence embeddings, if those are used."""
    sentences, count = [*complex_sentences, *simple_sentences], len(complex_sentences)
    stems = Terms(map(overlap.stems, sentences), count)
    measures = {  # (C, S) each
        "characters": Terms(map(overlap.trigrams, sentences), count).cosines(),
        "stems": stems.cosines(),
        "coverage": stems.coverage(),
    }
    if meaning is not None:
        measures["meaning"] = meaning
    similarity = sum(measures.values(), np.zeros(1)) / len(measures)  # (C, S)

    ranked = np.argsort(-similarity, axis=0, kind="stable")[:CANDIDATES]  # (CANDIDATES, S)
    rows, columns = ranked.ravel(), np.tile(np.arange(len(simple_sentences)), len(ranked))
    is_related = similarity[rows, columns] > _LEAST_SIMILARITY
    at = rows, columns = rows[is_related], columns[is_related]

    def nearby(matrix: np.ndarray, steps: Iterable[tuple[int, int]]) -> np.ndarray:
        padded = np.pad(matrix, _REACH)
        return np.max([padded[rows + _REACH + a, columns + _REACH + b] for a, b in steps], axis=0)

    best = np.where(similarity == similarity.max(0), similarity, 0)  # (C, S)
    onward = [(a, b) for a in range(_REACH + 1) for b in range(1, _REACH + 1)]
    lengths = np.log1p([len(overlap.words(sentence)) for sentence in sentences])
    evidence = {name: matrix[at] for name, matrix in measures.items()} | {
        "shared weight": np.log1p(stems.shared()[at]),
        "word pairs": Terms(map(overlap.word_pairs, sentences), count).coverage()[at],
        "complex rival": _best_other(similarity)[at],
        "simple rival": _best_other(similarity.T).T[at],
        "diagonal": nearby(similarity, [(-1, -1), (1, 1)]),
        "split": nearby(similarity, [(0, -1), (0, 1)]),
        "links before": nearby(best, [(-a, -b) for a, b in onward]),
        "links after": nearby(best, onward),
        "both first": ((rows == 0) & (columns == 0)).astype(float),
        "complex length": lengths[rows],
        "simple length": lengths[count + columns],
        "constant": np.ones(len(rows)),
    }
    return Candidates(rows, columns, evidence)


def _best_other(similarity: np.ndarray) -> np.ndarray:
    """For each cell, the highest value among the other cells of its column."""
    ordered = np.sort(np.pad(similarity, [(0, 1), (0, 0)]), axis=0)
    return np.where(similarity < ordered[-1], ordered[-1], ordered[-2])
