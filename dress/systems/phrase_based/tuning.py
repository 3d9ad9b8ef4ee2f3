"""Minimum error rate training (Och, 2003), with line searches over a fixed ladder of steps."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from dress.data.forms import preferred_variant, read_scoring, spell
from dress.data.sentences import iter_sentences
from dress.metrics.bleu import Bleu
from dress.metrics.sari import Sari
from dress.provenance.job import Job
from dress.systems.phrase_based.casing import Words, lowered, recased
from dress.systems.phrase_based.decoder import LANGUAGE_MODEL, Decoder
from dress.systems.phrase_based.extraction import PROBABILITIES
from dress.systems.phrase_based.rules import Table
from dress.text.writing import write_json

_START = {LANGUAGE_MODEL: 0.5, "added words": 0.5, **dict.fromkeys(PROBABILITIES, 0.2)}
_LIST_SIZE = 30
_STEPS = [sign * 0.01 * 1.6**power for power in range(12) for sign in (1, -1)]
_PASSES = 5

Candidates = dict[Words, tuple[np.ndarray, Sequence[float]]]  # their features and metric's counts

log = logging.getLogger(__name__)


def tune(job: Job) -> None:
    settings = job.settings
    decoder = Decoder(Table(job.inputs["rules.tsv"]), job.inputs["lm.arpa"], settings["beam_size"])
    sets = read_scoring(job.inputs["valid"])
    variant = settings["variant"] if settings["variant"] in sets else preferred_variant(sets)
    form, texts, references = sets[variant]
    metric = (Sari() if settings["metric"] == "sari" else Bleu()).under(variant)
    sources = list(iter_sentences(job.inputs["valid"] / "source.txt"))
    random = np.random.default_rng(settings["seed"])
    lines = random.permutation(len(sources))[: settings["tuning_pairs"]].tolist()

    def counts(line: int, outputs: list[Words]) -> list[Sequence[float]]:
        spelled = [[spell(recased(words, sources[line]), form)] for words in outputs]
        wanted = [[file[line]] for file in references]
        return [row for [row] in metric.count_systems([texts[line]], spelled, wanted)]

    pool: dict[int, Candidates] = {line: {} for line in lines}
    weights = np.array([_START.get(name, 0.0) for name in decoder.features])
    rounds: list[dict[str, Any]] = []
    for number in range(settings["tuning_rounds"] + 1):
        if number:
            weights = optimize(list(pool.values()), weights, metric.score, random)
        firsts = []
        for line, known in pool.items():
            found = decoder.best(source := lowered(sources[line]), weights, _LIST_SIZE)
            if settings["metric"] == "bleu":  # a copy would win, and say nothing of the rest
                found = [each for each in found if each.words != source] or found
            new = [each for each in found if each.words not in known]
            for each, row in zip(new, counts(line, [one.words for one in new]), strict=True):
                known[each.words] = each.features, row
            firsts.append(known[found[0].words][1])
        score = metric.score(np.sum(firsts, axis=0))
        log.info("%s: round %d, %s %.2f", job.label, number, metric.title, score)
        named = dict(zip(decoder.features, weights.tolist(), strict=True))
        rounds.append({"score": score, "weights": named})
    # A round can lose, when its weights prefer outputs that the lists did not hold yet.
    best = max(rounds, key=lambda each: each["score"])
    history = {"beam_size": settings["beam_size"], "scores": [each["score"] for each in rounds]}
    write_json(job.out / "weights.json", best | history)


def optimize(
    pool: Sequence[Candidates],
    weights: np.ndarray,
    score: Callable[[Any], float],
    random: np.random.Generator,
) -> np.ndarray:
    """Weights under which each sentence's first candidate gives a better score of the corpus."""
    width = max(map(len, pool))
    padded = [(list(known.values()) * width)[:width] for known in pool]
    features = np.array([[each[0] for each in row] for row in padded])  # (S, N, F)
    counts = np.array([[each[1] for each in row] for row in padded])  # (S, N, C)
    # In units of a feature's spread within a sentence, a step means the same for all.
    spread = np.sqrt(features.var(axis=1).mean(axis=0))  # (F,)
    units = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)

    def value(scores: np.ndarray) -> float:
        return score(counts[np.arange(len(pool)), scores.argmax(axis=1)].sum(axis=0))

    best = value(features @ weights)
    for _ in range(_PASSES):
        weights = weights / (np.linalg.norm(weights * spread) or 1)
        mixed = random.normal(size=(len(weights),) * 2) / np.sqrt(len(weights))
        for direction in np.vstack([np.eye(len(weights)), mixed]) * units:
            here, slope = features @ weights, features @ direction  # (S, N)
            step, found = max(((s, value(here + s * slope)) for s in _STEPS), key=lambda e: e[1])
            if found > best:
                weights, best = weights + step * direction, found
    return weights
