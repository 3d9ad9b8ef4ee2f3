"""Monotone phrase-based search under a log-linear model, for the best distinct outputs."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dress.systems.phrase_based.casing import Words
from dress.systems.phrase_based.rules import Rule, Table

LANGUAGE_MODEL = "language model"  # the first feature; the table's follow


class Hypothesis(NamedTuple):
    words: Words
    score: float
    features: np.ndarray


class _Option(NamedTuple):
    words: Words
    score: float
    features: Sequence[float]


class _Arc(NamedTuple):
    origin: "_Node"
    option: _Option
    fluency: float  # the language model's log probability of the option's words
    score: float


@dataclass(eq=False)
class _Node:
    """All ways to cover the same source words that leave the language model in the same state."""

    best: float = -np.inf
    arcs: list[_Arc] = field(default_factory=list)

    def reach(self, arc: _Arc) -> None:
        self.arcs.append(arc)
        self.best = max(self.best, arc.origin.best + arc.score)


class Decoder:
    def __init__(self, table: Table, language_model: Path, beam_size: int) -> None:
        import kenlm

        options = kenlm.Config()
        options.show_progress, options.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        self._model, self._new_state = kenlm.Model(str(language_model), options), kenlm.State
        self._table, self._beam_size = table, beam_size
        self.features = [LANGUAGE_MODEL, *table.features]

    def best(self, source: Words, weights: np.ndarray, number: int) -> list[Hypothesis]:
        """The best first. Each output has the features of its best derivation."""
        return list(islice(self._paths(self._lattice(source, weights)), number))

    def _lattice(self, source: Words, weights: np.ndarray) -> _Node:
        """Its last node."""
        state, weight = self._new_state(), float(weights[0])
        self._model.BeginSentenceWrite(state)
        stacks: list[dict[Any, _Node]] = [{state: _Node(0.0)}, *({} for _ in source)]
        for start in range(len(source)):
            beam = heapq.nlargest(self._beam_size, stacks[start].items(), lambda each: each[1].best)
            for end, option in self._options(source, start, weights):
                for state, node in beam:
                    fluency, after = self._fluency(state, option.words)
                    if (following := stacks[end].get(after)) is None:
                        following = stacks[end][after] = _Node()
                    following.reach(_Arc(node, option, fluency, option.score + weight * fluency))
        last, nothing = _Node(), _Option((), 0.0, [0.0] * len(self._table.features))
        for state, node in stacks[-1].items():
            fluency, _ = self._fluency(state, ("</s>",))
            last.reach(_Arc(node, nothing, fluency, weight * fluency))
        return last

    def _options(
        self, source: Words, start: int, weights: np.ndarray
    ) -> Iterator[tuple[int, _Option]]:
        for end in range(start + 1, min(start + self._table.max_words, len(source)) + 1):
            phrase = " ".join(source[start:end])
            rules = self._table.rules(phrase)
            if end == start + 1 and all(rule.target != phrase for rule in rules):
                rules.append(Rule(phrase, phrase, [0.0] * len(self._table.features)))
            for _, target, features in rules:
                yield end, _Option(tuple(target.split()), float(weights[1:] @ features), features)

    def _fluency(self, state: Any, words: Words) -> tuple[float, Any]:
        total = 0.0
        for word in words:
            before, state = state, self._new_state()
            total += self._model.BaseScore(before, word, state)
        return total, state

    def _paths(self, last: _Node) -> Iterator[Hypothesis]:
        """A* from the end, where a node's best score is an exact estimate of the rest."""
        ties = count(0, -1)  # the latest first, so that equal paths are finished one by one
        heap: list[tuple[float, int, _Node, float, Words, tuple[_Arc, ...]]]
        heap, seen = [(-last.best, 0, last, 0.0, (), ())], set()
        while heap:
            _, _, node, score, words, arcs = heapq.heappop(heap)
            if (node, words) in seen:  # the same words, cut into other phrases
                continue
            seen.add((node, words))
            if not node.arcs:
                features = [(arc.fluency, *arc.option.features) for arc in arcs]
                yield Hypothesis(words, score, np.sum(features, axis=0))
            for arc in node.arcs:
                rest = arc.origin, score + arc.score, arc.option.words + words, (*arcs, arc)
                heapq.heappush(heap, (-arc.origin.best - rest[1], next(ties), *rest))
