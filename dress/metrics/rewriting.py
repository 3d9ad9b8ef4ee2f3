"""How far outputs depart from their sources, with no look at the references."""

from collections.abc import Sequence

from dress.metrics.fkgl import count_sentences
from dress.metrics.normalizing import easse_tokens


def rewriting_scores(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    """Means over the lines that have a source. A copy of the source gets 1 for all three.

    compression: characters of the output per character of the source.
    copies: the share of outputs that equal their source, apart from case and spacing.
    splits: sentences of the output per sentence of the source.
    """
    pairs = zip(map(easse_tokens, sources), map(easse_tokens, outputs), strict=True)
    lines = [_measure(source, output) for source, output in pairs if source]
    return {
        name: sum(line[column] for line in lines) / max(len(lines), 1)
        for column, name in enumerate(("compression", "copies", "splits"))
    }


def _measure(source: list[str], output: list[str]) -> tuple[float, bool, float]:
    return (
        len(" ".join(output)) / len(" ".join(source)),
        "".join(output) == "".join(source),
        count_sentences(output) / count_sentences(source),
    )
