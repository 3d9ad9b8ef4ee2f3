"""Sentence alignment on Wiki-Manual, by five fixed folds, beside a plain baseline.

    python benchmarks/alignment.py [--embeddings MODEL] [--weights]

Article i is in fold i mod 5. Weights and thresholds for a fold come from the other four.
"""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dress.config.locations import local_data
from dress.data.alignment.aligner import Linker, probabilities
from dress.data.alignment.embeddings import load_embedder
from dress.data.alignment.evidence import Candidates, Terms, find_candidates, trigrams
from dress.text.reading import read_lines

ARTICLES = "corpora/wiki-manual/dev.jsonl"
FOLDS = 5
THRESHOLDS = np.arange(1, 100) / 100
RIDGE = 1.0

Pairs = set[tuple[int, int]]


@dataclass
class Article:
    gold: Pairs
    cosines: np.ndarray  # (complex, simple), of character trigrams
    candidates: Candidates
    linker: Linker


Aligner = Callable[[Article, float], Pairs]  # from an article and a threshold
Learner = Callable[[Sequence[Article]], Aligner]


def read_articles(path: Path, embeddings: str | None = None) -> list[Article]:
    articles = []
    for record in map(json.loads, read_lines(path)):
        hard, easy = record["complex"], record["simple"]
        meaning = load_embedder(embeddings, "auto").similarity(hard, easy) if embeddings else None
        gold = {(row, column) for row, column in record["pairs"]}
        cosines = Terms(map(trigrams, hard + easy), len(hard)).cosines()
        candidates = find_candidates(hard, easy, meaning)
        articles.append(Article(gold, cosines, candidates, Linker(hard, easy)))
    return articles


def baseline(_: Sequence[Article]) -> Aligner:
    """Each simple sentence goes to the complex one with the highest cosine."""

    def nearest(article: Article, threshold: float) -> Pairs:
        best = enumerate(article.cosines.argmax(0).tolist())
        return {(row, column) for column, row in best if article.cosines[row, column] >= threshold}

    return nearest


def ours(training: Sequence[Article]) -> Aligner:
    weights = fit_weights(training)

    def linked(article: Article, threshold: float) -> Pairs:
        scores = probabilities(article.candidates, weights)
        links = article.linker.link(article.candidates, scores, threshold)
        return {(row, column) for link in links for row in link.complex for column in link.simple}

    return linked


def fit_weights(articles: Sequence[Article]) -> dict[str, float]:
    """Ridge logistic regression on standardised evidence, by Newton's method."""
    names = list(articles[0].candidates.evidence)  # the last is the constant
    evidence = np.vstack([np.column_stack([*a.candidates.evidence.values()]) for a in articles])
    labels = [pair in a.gold for a in articles for pair in zip(*a.candidates[:2], strict=True)]
    penalty = RIDGE * evidence.var(0)
    weights = np.zeros(len(names))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-evidence @ weights))
        gradient = evidence.T @ (chances - labels) + penalty * weights
        curvature = (evidence.T * chances * (1 - chances)) @ evidence + np.diag(penalty)
        weights -= np.linalg.solve(curvature, gradient)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}


def count(aligner: Aligner, article: Article, threshold: float) -> list[int]:
    """Pairs that are correct, proposed and gold."""
    proposed = aligner(article, threshold)
    return [len(proposed & article.gold), len(proposed), len(article.gold)]


def f1(counts: np.ndarray) -> float:
    correct, proposed, gold = np.sum(counts, 0)
    return 200 * correct / (proposed + gold)


def tune_threshold(aligner: Aligner, articles: Sequence[Article]) -> float:
    return max(THRESHOLDS, key=lambda t: f1(np.array([count(aligner, a, t) for a in articles])))


def cross_validate(learner: Learner, articles: Sequence[Article]) -> np.ndarray:
    """The counts of each article, from an aligner that has not seen it."""
    counts = np.zeros((len(articles), 3), dtype=int)
    for fold in range(FOLDS):
        training = [article for index, article in enumerate(articles) if index % FOLDS != fold]
        aligner = learner(training)
        threshold = tune_threshold(aligner, training)
        counts[fold::FOLDS] = [count(aligner, a, threshold) for a in articles[fold::FOLDS]]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--embeddings", metavar="MODEL", help="a sentence-embedding model")
    parser.add_argument("--weights", action="store_true", help="also fit on all articles")
    arguments = parser.parse_args()
    folder = local_data()
    if folder is None or not (folder / ARTICLES).is_file():
        sys.exit(f"Set DRESS_DATA to a folder that holds {ARTICLES}; see docs/alignment.md.")
    articles = read_articles(folder / ARTICLES, arguments.embeddings)

    plain, learnt = cross_validate(baseline, articles), cross_validate(ours, articles)
    print("| aligner | precision | recall | F1 |\n| --- | --- | --- | --- |")
    for name, counts in (("baseline", plain), ("dress align", learnt)):
        correct, proposed, gold = counts.sum(0)
        precision, recall = 100 * correct / proposed, 100 * correct / gold
        print(f"| {name} | {precision:.1f} | {recall:.1f} | {f1(counts):.1f} |")
    samples = np.random.default_rng(1).integers(len(articles), size=(2000, len(articles)))
    low, high = np.percentile([f1(learnt[s]) - f1(plain[s]) for s in samples], [2.5, 97.5])
    print(f"\nGain in F1: {f1(learnt) - f1(plain):.1f} (95% interval {low:.1f} to {high:.1f})")
    if arguments.weights:
        print(json.dumps(fit_weights(articles), indent=4))
        print(f"Best threshold: {tune_threshold(ours(articles), articles)}")


if __name__ == "__main__":
    main()
