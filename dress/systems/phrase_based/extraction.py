"""Phrase pairs that agree with a word alignment, and their scores (Koehn, Och and Marcu, 2003)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

from dress.data.sentences import iter_pairs
from dress.provenance.job import Job
from dress.systems.phrase_based.alignment import Link, parse_links
from dress.systems.phrase_based.casing import Words, lowered_pairs
from dress.systems.phrase_based.rules import Rule, write_rules

PROBABILITIES = ["p(t|s)", "p(s|t)", "lex(t|s)", "lex(s|t)"]  # as logarithms
FEATURES = [*PROBABILITIES, "phrases", "changed", "added words"]

_NULL = ""
_PAIRED = ("-lrb-", "-rrb-", "``", "''", '"')


class Aligned(NamedTuple):
    source: Words
    target: Words
    links: Set[Link]

    def turned(self) -> "Aligned":
        return Aligned(self.target, self.source, {(j, i) for i, j in self.links})


def extract(job: Job) -> None:
    with job.inputs["links"].open() as lines:
        both = zip(lowered_pairs(job.inputs["train"]), lines, strict=True)
        corpus = (Aligned(*pair, parse_links(line)) for pair, line in both)
        rules = scored_rules(corpus, **job.settings, names=_names(job.inputs["train"]))
        write_rules(job.out / "rules.tsv", FEATURES, rules)


def phrase_spans(pair: Aligned, max_words: int) -> Iterator[tuple[slice, slice]]:
    """Those with a link inside and none that leaves.

    Words with no link may join the ends of a source only. At a target's, they would be whatever
    a loosely aligned pair adds.
    """
    targets_of, sources_of = defaultdict(list), defaultdict(list)
    for i, j in pair.links:
        targets_of[i].append(j)
        sources_of[j].append(i)
    for start in range(len(pair.source)):
        linked: list[int] = []
        for end in range(start, min(start + max_words, len(pair.source))):
            if not (linked := linked + targets_of[end]):
                continue
            low, high = min(linked), max(linked)
            if high - low >= max_words:
                break
            if all(start <= i <= end for j in range(low, high + 1) for i in sources_of[j]):
                yield slice(start, end + 1), slice(low, high + 1)


def scored_rules(
    corpus: Iterable[Aligned], max_words: int, min_count: int, options: int, names: Set[str]
) -> Iterator[Rule]:
    """For each source phrase its commonest targets."""
    counts, as_source, as_target = Counter[str](), Counter[str](), Counter[str]()
    forward, backward = _Lexicon(), _Lexicon()
    for pair in corpus:
        forward.count(pair)
        backward.count(pair.turned())
        for here, there in phrase_spans(pair, max_words):
            source, target = " ".join(pair.source[here]), " ".join(pair.target[there])
            counts[f"{source}\t{target}"] += 1
            as_source[source] += 1
            as_target[target] += 1
    taken = Counter[str]()
    frequent = sorted((-count, both) for both, count in counts.items() if count >= min_count)
    for negated, both in frequent:
        source, target = both.split("\t")
        before, after = source.split(), target.split()
        if taken[source] < options and not _does_harm(before, after, names):
            taken[source] += 1
            shares = -negated / as_source[source], -negated / as_target[target]
            lexical = forward.weight(before, after), backward.weight(after, before)
            counted = 1, source != target, len(after) - len(before)
            yield Rule(source, target, [*map(log, shares), *lexical, *counted])


def _does_harm(source: list[str], target: list[str], names: Set[str]) -> bool:
    """It brings a name, number or misread letter, or stutters, or leaves a bracket open."""
    new = (word for word in target if word not in source)
    return (
        any(word in names or word[0].isdigit() or not word.isascii() for word in new)
        or _stutters(target) > _stutters(source)
        or any(source.count(mark) != target.count(mark) for mark in _PAIRED)
    )


def _stutters(words: list[str]) -> int:
    """Where a word follows itself, or a mark another."""
    return sum(a == b or not (a[0].isalnum() or b[0].isalnum()) for a, b in pairwise(words))


def _names(split: Path) -> set[str]:
    """The words that nearly always have a capital, even past a sentence's start."""
    counts = Counter(word for _, target in iter_pairs(split) for word in target[1:])
    capitals = (word for word in counts if word != word.lower())
    return {word.lower() for word in capitals if counts[word] > 4 * counts[word.lower()]}


class _Lexicon:
    """How often a word is linked to each word of the other side."""

    def __init__(self) -> None:
        self._both, self._given = Counter[tuple[str, str]](), Counter[str]()

    def count(self, pair: Aligned) -> None:
        linked = {j for _, j in pair.links}
        seen = [(pair.source[i], pair.target[j]) for i, j in pair.links]
        seen += [(_NULL, word) for j, word in enumerate(pair.target) if j not in linked]
        self._both.update(seen)
        self._given.update(given for given, _ in seen)

    def weight(self, source: list[str], target: list[str]) -> float:
        """Each target word is explained by its likeliest source word, or by none."""
        given = [each for each in (*source, _NULL) if self._given[each]]
        return sum(
            log(max(self._both[each, word] / self._given[each] for each in given))
            for word in target
        )
