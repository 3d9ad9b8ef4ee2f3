"""Writes an interpolated Kneser-Ney model for KenLM, whose Python package can only read one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import log10

from dress.provenance.job import Job
from dress.systems.phrase_based.casing import Words, lowered_pairs
from dress.text.writing import write_lines

_START, _END, _UNKNOWN = "<s>", "</s>", "<unk>"


def estimate(job: Job) -> None:
    simple = (target for _, target in lowered_pairs(job.inputs["train"]))
    write_lines(job.out / "lm.arpa", arpa_lines(simple, job.settings["lm_order"]))


def arpa_lines(sentences: Iterable[Words], order: int) -> Iterator[str]:
    counts = _adjusted_counts(sentences, order)
    counts[0][_UNKNOWN,] = 0
    probabilities: dict[Words, float] = {(): 1 / len(counts[0])}
    backoffs: dict[Words, float] = {}
    for grams in counts:
        rare = Counter(count for count in grams.values() if count <= 2)
        discount = rare[1] / (rare[1] + 2 * rare[2]) if rare[1] and rare[2] else 0.5
        totals, kinds = Counter[Words](), Counter[Words]()
        for gram, count in grams.items():
            totals[gram[:-1]] += count
            kinds[gram[:-1]] += count > 0
        backoffs.update((each, discount * kinds[each] / total) for each, total in totals.items())
        for gram, count in grams.items():
            own = max(count - discount, 0) / totals[gram[:-1]]
            probabilities[gram] = own + backoffs[gram[:-1]] * probabilities[gram[1:]]
    counts[0][_START,], probabilities[_START,] = 0, 1e-99  # only ever a context

    yield "\\data\\"
    yield from (f"ngram {size}={len(grams)}" for size, grams in enumerate(counts, 1))
    for size, grams in enumerate(counts, 1):
        yield f"\n\\{size}-grams:"
        for gram in grams:
            backoff = f"\t{log10(backoffs[gram]):.5f}" if gram in backoffs else ""
            yield f"{log10(probabilities[gram]):.5f}\t{' '.join(gram)}{backoff}"
    yield "\n\\end\\"


def _adjusted_counts(sentences: Iterable[Words], order: int) -> list[Counter[Words]]:
    """By size. A shorter n-gram counts the words before it, unless it opens a sentence."""
    counts = [Counter[Words]() for _ in range(order)]
    for sentence in sentences:
        words = (_START, *(word for word in sentence if word not in (_START, _END, _UNKNOWN)), _END)
        for end in range(2, len(words) + 1):
            gram = words[max(end - order, 0) : end]
            counts[len(gram) - 1][gram] += 1
    for size in range(order - 1, 0, -1):
        counts[size - 1].update(gram[1:] for gram in counts[size])
    return counts
