"""`dress.score`: the scores of sentences held in memory."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dress.errors import UserError, suggest
from dress.evaluation.checks import check_belonging, check_lines, check_outputs, check_test_set
from dress.evaluation.scorers import STANDARD, VARIANTS, Metrics, Scorer
from dress.metrics.base import Lines, References
from dress.metrics.rewriting import rewriting_scores
from dress.text.reading import require_equal_lengths


def score(
    sources: Iterable[str],
    outputs: Iterable[str],
    references: Iterable[Iterable[str]] | None = None,
    *,
    variant: str = "easse",
    metrics: Iterable[Any] | None = None,
    by_line: bool = False,
    device: str = "cpu",
) -> dict[str, Any]:
    """Corpus scores of `outputs`, under the keys that `dress score --json` prints.

    `references` has one list per reference file, each as long as `sources`:
    `references[k][i]` is the k-th reference of the i-th source.
    `metrics` has what `--metric` takes, or the functions and classes themselves.
    """
    if variant not in VARIANTS:
        raise UserError(f"Unknown variant '{variant}'. {suggest(str(variant), VARIANTS)}")
    sources, outputs = _lines(sources, "sources"), _lines(outputs, "outputs")
    if not sources:
        raise UserError("sources is empty, so there is nothing to score.")
    require_equal_lengths(["sources", "outputs"], [len(sources), len(outputs)])
    files = [] if references is None else _reference_files(references, len(sources))
    chosen = None if metrics is None else _items(metrics, "metrics", "a list")
    scorer = checked_scorer(
        ("sources", sources), files, {"outputs": outputs}, variant, choose_metrics(chosen, device)
    )
    return score_systems(scorer, [outputs], with_rewriting=not chosen, by_line=by_line)[0]


def choose_metrics(given: Sequence[Any] | None, device: str) -> Metrics:
    if not given:
        return STANDARD
    from dress.evaluation.loading import named_metrics  # slow to import

    return named_metrics(given, device)


def checked_scorer(
    source: tuple[str, Lines],
    references: Sequence[tuple[str, Lines]],
    outputs: Mapping[str, Lines],
    variant: str,
    metrics: Metrics,
) -> Scorer:
    """Each text comes with the name that a message calls it by."""
    name, sources = source
    files: References = [lines for _, lines in references]
    readers = [each for each, metric in metrics.items() if metric.reads_references]
    if readers and not files:
        raise UserError(
            f"The metric '{readers[0]}' reads references, so --source needs --refs (in Python, "
            "`references`). Or choose metrics that read none, as with --metric fkgl."
        )
    check_lines(source, references)
    check_belonging(sources, outputs, files)
    if "sari" in readers:
        check_test_set(sources, files, variant, name)
    if readers:
        check_outputs(outputs, files)
    return Scorer(sources, files, variant, metrics)


def score_systems(
    scorer: Scorer, systems: Sequence[Lines], *, with_rewriting: bool, by_line: bool
) -> list[dict[str, Any]]:
    signature = " ".join(scorer.signatures().values())
    return [
        {
            **scorer.scores(counts),
            **(rewriting_scores(scorer.sources, outputs) if with_rewriting else {}),
            "signature": signature,
            **({"lines": scorer.line_scores(outputs, counts)} if by_line else {}),
        }
        for outputs, counts in zip(systems, scorer.count(systems), strict=True)
    ]


def _reference_files(references: Iterable[Iterable[str]], lines: int) -> list[tuple[str, Lines]]:
    given = _items(references, "references", "a list with one list per reference file")
    if not given:
        raise UserError("references is empty. Give one list per reference file.")
    if all(isinstance(item, str) for item in given):
        raise UserError(
            "references is a list of strings, but must have one list per reference file. "
            "For one reference per source, pass [references]."
        )
    files = [_lines(file, f"references[{k}]") for k, file in enumerate(given)]
    if len(files) == lines and all(len(file) != lines for file in files):
        raise UserError(
            f"references seems to have one list per source, but must have one list of {lines} "
            "per reference file. Transpose it: list(zip(*references))."
        )
    names = [f"references[{k}]" for k in range(len(files))]
    require_equal_lengths(["sources", *names], [lines, *map(len, files)])
    return list(zip(names, files, strict=True))


def _lines(value: Iterable[str], name: str) -> list[str]:
    lines = _items(value, name, "a list of strings, one per sentence")
    for index, line in enumerate(lines):
        if not isinstance(line, str):
            raise UserError(f"{name}[{index}] must be a string, not {type(line).__name__}.")
    # What `readlines` leaves on a line is no part of the sentence.
    return [line.removeprefix("\ufeff").rstrip("\r\n") for line in lines]


def _items(value: object, name: str, expected: str) -> list[Any]:
    if isinstance(value, str | bytes | Mapping | set) or not isinstance(value, Iterable):
        raise UserError(f"{name} must be {expected}, not {type(value).__name__}.")
    return list(value)
