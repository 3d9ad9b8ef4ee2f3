"""Hybrid's first stage: how likely each split and deletion is, learned from parsed pairs."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from dress.data.sentences import iter_pairs
from dress.provenance.job import Job
from dress.systems.phrase_based.casing import STOPS, lowered
from dress.systems.phrase_based.clauses import Parser, Part, deletions, sentences_of, splits
from dress.text.function_words import FUNCTION_WORDS
from dress.text.writing import write_json

_PRIOR = 10  # examples' worth of trust in the next more general context

Example = tuple[tuple[str, ...], bool]


@dataclass
class Choice:
    """Whether to do something. Few contexts pass one half, so the bar is the corpus's own rate."""

    probabilities: dict[str, float]
    bar: float = 1.0

    @classmethod
    def learn(cls, examples: Sequence[Example]) -> Self:
        """The bar is set so that it would be done as often as the examples did it."""
        seen, done = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
        for context, is_done in examples:
            for size in range(len(context) + 1):
                seen[context[:size]] += 1
                done[context[:size]] += is_done
        found: dict[tuple[str, ...], float] = {}
        for context in sorted(seen):
            prior = found[context[:-1]] if context else done[()] / seen[()]
            found[context] = (done[context] + _PRIOR * prior) / (seen[context] + _PRIOR)
        ranked = sorted((found[context] for context, _ in examples), reverse=True)
        named = {"|".join(context): value for context, value in found.items()}
        return cls(named, ranked[done[()] - 1] if done[()] else 1.0)

    def probability(self, part: Part) -> float:
        contexts = ("|".join(part.context[:size]) for size in range(len(part.context), -1, -1))
        return next((self.probabilities[c] for c in contexts if c in self.probabilities), 0.0)

    def takes(self, part: Part) -> bool:
        return self.probability(part) >= self.bar


def learn(job: Job) -> None:
    pairs = [pair for pair in iter_pairs(job.inputs["train"]) if _is_informative(*pair)]
    pairs = pairs[:: -(-len(pairs) // job.settings["parsed_pairs"]) or 1]
    trees = Parser(job.inputs["parser"]).parse(source for source, _ in pairs)
    split: list[Example] = []
    dropped: list[Example] = []
    for (source, target), tree in zip(pairs, trees, strict=True):
        sentences, kept = [_content(each) for each in _sentences(target)], _content(target)
        # Most pairs do neither, and would teach that nothing is ever worth doing.
        for part in splits(tree) if len(sentences) > len(_sentences(source)) else ():
            own = _content([source[place] for place in part.places])
            if own & kept:
                rest = _content(source) - own
                split.append((part.context, _home(own, sentences) != _home(rest, sentences)))
        for part in deletions(tree) if len(target) < len(source) else ():
            if own := _content([source[place] for place in part.places]):
                dropped.append((part.context, len(own & kept) < len(own) / 3))
    learned = {"split": Choice.learn(split), "drop": Choice.learn(dropped)}
    write_json(job.out / "structure.json", {name: asdict(each) for name, each in learned.items()})


class Restructurer:
    def __init__(self, parser: Path, learned: Path) -> None:
        self._parser, stored = Parser(parser), json.loads(learned.read_bytes())
        self._split, self._drop = Choice(**stored["split"]), Choice(**stored["drop"])

    def __call__(self, sources: Sequence[Sequence[str]]) -> Iterator[list[list[str]]]:
        """For each source, its sentences. What is split off is not deleted whole."""
        for tokens, tree in zip(sources, self._parser.parse(sources), strict=True):
            apart: list[Part] = []
            for part in filter(self._split.takes, splits(tree)):
                if all(part.places.isdisjoint(other.places) for other in apart):
                    apart.append(part)
            dropped = [
                part
                for part in filter(self._drop.takes, deletions(tree))
                if not any(other.places <= part.places for other in apart)
            ]
            yield sentences_of(tokens, apart, dropped)


def _content(tokens: Sequence[str]) -> set[str]:
    return {word for word in lowered(tokens) if word[0].isalnum() and word not in FUNCTION_WORDS}


def _is_informative(source: list[str], target: list[str]) -> bool:
    """A copy teaches nothing, and nor does a target that says other things."""
    shared = _content(source) & _content(target)
    return source != target and len(shared) > len(_content(target)) / 2


def _sentences(tokens: list[str]) -> list[list[str]]:
    ends = [place + 1 for place, token in enumerate(tokens[:-1]) if token in STOPS]
    return [tokens[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True)]


def _home(words: set[str], sentences: list[set[str]]) -> set[str]:
    return max(sentences, key=lambda sentence: len(sentence & words))
