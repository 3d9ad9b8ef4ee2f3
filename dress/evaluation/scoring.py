"""`dress.score`: SARI, BLEU and FKGL of sentences held in memory."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dress.errors import UserError, suggest
from dress.evaluation.checks import check_outputs, check_test_set
from dress.evaluation.scorers import SCORERS, Scorer
from dress.text.reading import require_equal_lengths


def score(
    sources: Iterable[str],
    outputs: Iterable[str],
    references: Iterable[Iterable[str]],
    *,
    variant: str = "easse",
) -> dict[str, Any]:
    """Corpus scores of `outputs`, under the keys that `dress score --json` prints.

    `references` has one list per reference file, each as long as `sources`:
    `references[k][i]` is the k-th reference of the i-th source.
    """
    if variant not in SCORERS:
        raise UserError(f"Unknown variant '{variant}'. {suggest(str(variant), SCORERS)}")
    sources, outputs = _lines(sources, "sources"), _lines(outputs, "outputs")
    if not sources:
        raise UserError("sources is empty, so there is nothing to score.")
    require_equal_lengths(["sources", "outputs"], [len(sources), len(outputs)])
    files = _reference_files(references, len(sources))
    check_test_set(sources, files, variant, "sources")
    check_outputs({"outputs": outputs}, files)
    return score_systems(SCORERS[variant](sources, files), [outputs])[0]


def score_systems(scorer: Scorer, systems: Sequence[Sequence[str]]) -> list[dict[str, Any]]:
    signature = " ".join(scorer.signatures().values())
    return [
        {**scorer.scores(outputs, statistics), "signature": signature}
        for outputs, statistics in zip(systems, scorer.count(systems), strict=True)
    ]


def _reference_files(references: Iterable[Iterable[str]], lines: int) -> list[list[str]]:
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
    names = ["sources", *(f"references[{k}]" for k in range(len(files)))]
    require_equal_lengths(names, [lines, *map(len, files)])
    return files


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
