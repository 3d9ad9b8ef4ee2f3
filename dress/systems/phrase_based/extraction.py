"""Phrase pairs that agree with a word alignment, and their scores (Koehn, Och and Marcu, 2003)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from math import log
from typing import NamedTuple

from dress.provenance.job import Job
from dress.systems.phrase_based.alignment import Link, parse_links
from dress.systems.phrase_based.casing import Words, lowered_pairs
from dress.systems.phrase_based.rules import Rule, write_rules

PROBABILITIES = ["p(t|s)", "p(s|t)", "lex(t|s)", "lex(s|t)"]  # as logarithms
FEATURES = [*PROBABILITIES, "phrases", "changed", "added words"]

_NULL = ""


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
        write_rules(job.out / "rules.tsv", FEATURES, scored_rules(corpus, **job.settings))


def phrase_spans(pair: Aligned, max_words: int) -> Iterator[tuple[slice, slice]]:
    """Those with a link inside and none that leaves. Words with no link may join either end."""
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
                for first in _free_from(low, -1, sources_of, len(pair.target)):
                    for last in _free_from(high, 1, sources_of, len(pair.target)):
                        if last - first >= max_words:
                            break
                        yield slice(start, end + 1), slice(first, last + 1)


def _free_from(place: int, step: int, links: dict[int, list[int]], size: int) -> Iterator[int]:
    yield place
    while 0 <= (place := place + step) < size and not links[place]:
        yield place


def scored_rules(
    corpus: Iterable[Aligned], max_words: int, min_count: int, options: int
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
        if taken[source] < options and not _invents_a_number(before, after):
            taken[source] += 1
            shares = -negated / as_source[source], -negated / as_target[target]
            lexical = forward.weight(before, after), backward.weight(after, before)
            counted = 1, source != target, len(after) - len(before)
            yield Rule(source, target, [*map(log, shares), *lexical, *counted])


def _invents_a_number(source: list[str], target: list[str]) -> bool:
    return any(word[0].isdigit() and word not in source for word in target)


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
