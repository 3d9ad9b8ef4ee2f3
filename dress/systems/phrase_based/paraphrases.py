"""SBMT-SARI's rules: the corpus's and those of paraphrase lists, with features of simplicity."""

import gzip
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from math import inf, log
from pathlib import Path
from typing import NamedTuple

from dress.errors import UserError
from dress.metrics.syllables import easse_syllables
from dress.provenance.job import Job
from dress.systems.phrase_based.casing import lowered_pairs
from dress.systems.phrase_based.rules import Rule, Table, write_rules
from dress.text.reading import iter_lines
from dress.text.tabular import read_cells

# The last four are what the target has more than the source.
FEATURES = ["listed", "only listed", "characters", "syllables", "rarity", "complexity"]

_LISTED_OPTIONS = 4
_STEM = 4  # the lists hold a word's own inflections, which begin alike
_COST = re.compile(r"(?<!\S)p\((e\|f|f\|e)\)=(\d+(?:\.\d+)?)")


class Paraphrase(NamedTuple):
    source: str
    target: str
    forward: float  # log p(target | source)
    backward: float


def add_paraphrases(job: Job) -> None:
    table, files = Table(job.inputs["rules"]), job.inputs
    simple = Counter(word for _, target in lowered_pairs(files["train"]) for word in target)
    ratings = read_complexity(files["complexity"]) if "complexity" in files else {}
    usual = sum(ratings.values()) / max(len(ratings), 1)

    def hardness(phrase: str) -> tuple[float, ...]:
        words = [word for word in phrase.split() if word.isalpha()]
        return (
            sum(map(len, words)),
            sum(map(easse_syllables, words)),
            sum(log((total + 1) / (simple[word] + 1)) for word in words),
            sum(ratings.get(word, usual) for word in words),
        )

    def with_features(rule: Rule, *origin: bool) -> Rule:
        both = zip(hardness(rule.source), hardness(rule.target), strict=True)
        return rule._replace(features=[*rule.features, *origin, *(new - old for old, new in both)])

    total, rules = simple.total(), {(rule.source, rule.target): rule for rule in table}
    found = chain(
        iter_ppdb(files["ppdb"]) if "ppdb" in files else (),
        iter_word_lists(files["paraphrases"]) if "paraphrases" in files else (),
    )
    listed, further = _choose(found, rules, simple)
    old = (with_features(rule, pair in listed, False) for pair, rule in rules.items())
    new = (with_features(_as_rule(each), True, True) for each in further)
    write_rules(job.out / "rules.tsv", [*table.features, *FEATURES], chain(old, new))


def _choose(
    found: Iterator[Paraphrase], rules: dict[tuple[str, str], Rule], simple: Counter[str]
) -> tuple[set[tuple[str, str]], list[Paraphrase]]:
    """The corpus's rules that a list confirms, and a few more that lead to commoner words."""

    def frequency(phrase: str) -> int:
        return min(simple[word] for word in phrase.split())

    known, confirmed = {source for source, _ in rules}, set()
    further: dict[str, dict[str, Paraphrase]] = {}
    for each in found:
        source, target = each.source, each.target
        if (source, target) in rules:
            confirmed.add((source, target))
        # A whole PPDB would not fit in memory, so a longer phrase must be known from the corpus.
        elif (" " not in source or source in known) and frequency(target) > frequency(source):
            kept = further.setdefault(source, {})
            kept.setdefault(target, each)
            if len(kept) > _LISTED_OPTIONS:
                del kept[min(kept.values(), key=lambda e: (e.forward, frequency(e.target))).target]
    return confirmed, [each for kept in further.values() for each in kept.values()]


def _as_rule(each: Paraphrase) -> Rule:
    """With the corpus's features, where the phrase's probabilities stand in for the lexical."""
    added = each.target.count(" ") - each.source.count(" ")
    return Rule(each.source, each.target, [*(each.forward, each.backward) * 2, 1, 1, added])


def iter_word_lists(path: Path) -> Iterator[Paraphrase]:
    """A line has a word and its paraphrases, the best first, so a rank stands for a probability."""
    for line in iter_lines(path):
        source, *targets = line.lower().split() or [""]
        for rank, target in enumerate(targets, 2):
            if (source + target).isalpha() and source[:_STEM] != target[:_STEM]:
                yield Paraphrase(source, target, -log(rank), -log(rank))


def iter_ppdb(path: Path) -> Iterator[Paraphrase]:
    """Its lexical and phrasal rules. Those with a gap, such as [NN,1], are passed over."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8", errors="replace") as file:
            for number, line in ((n, line) for n, line in enumerate(file, 1) if line.strip()):
                fields = [field.strip() for field in line.split("|||")]
                costs = dict(_COST.findall(fields[3])) if len(fields) > 3 else {}
                if len(costs) < 2 or not all(fields[1:3]):
                    raise UserError(
                        f"{path}, line {number}: expected a rule of PPDB, as "
                        "[LHS] ||| phrase ||| paraphrase ||| features with p(e|f) and p(f|e)."
                    )
                source, target = fields[1].lower(), fields[2].lower()
                if "[" not in source and source != target:
                    yield Paraphrase(source, target, -float(costs["e|f"]), -float(costs["f|e"]))
    except (OSError, EOFError) as error:
        raise UserError(f"{path} cannot be read as PPDB: {error}.") from None


def read_complexity(path: Path) -> dict[str, float]:
    ratings = {}
    for line, cells in read_cells(path, "\t"):
        try:
            ratings[cells[0].lower()] = rating = float(cells[1])
        except (IndexError, ValueError):
            rating = inf
        if not -inf < rating < inf:
            raise UserError(f"{path}, line {line}: expected word<TAB>number.")
    return ratings
