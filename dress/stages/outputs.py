"""The `outputs` stage: the output of a system that needs no model, a baseline or a given file."""

from collections.abc import Callable
from pathlib import Path

from dress.data.forms import ScoringSet, read_scoring, spell
from dress.provenance.job import Job
from dress.text.reading import read_lines, require_equal_lengths
from dress.text.tokens import looks_tokenized, normalize_tokens, tokenize
from dress.text.writing import write_lines


def truncate(line: str) -> str:
    """The first 70% of the words between spaces, to the nearest whole word."""
    words = line.split()
    return " ".join(words[: (7 * len(words) + 5) // 10])


_BASELINES: dict[str, Callable[[ScoringSet], list[str]]] = {
    "Copy": lambda scoring: scoring.source,
    "Truncate": lambda scoring: [truncate(line) for line in scoring.source],
    "Reference": lambda scoring: scoring.references[0],
}


def run(job: Job) -> None:
    sets = read_scoring(job.inputs["split"])
    system = job.settings["system"]
    files = {variant: path for variant, path in job.inputs.items() if variant != "split"}
    for variant, scoring in sets.items():
        lines = _given(files, sets, variant) if system == "file" else _BASELINES[system](scoring)
        write_lines(job.out / f"{variant}.txt", lines)


def _given(files: dict[str, Path], sets: dict[str, ScoringSet], variant: str) -> list[str]:
    """A variant's own file is scored as it stands; any other is respelled to fit."""
    owner = variant if variant in files else next(iter(files))
    lines, wanted = read_lines(files[owner]), sets[variant]
    require_equal_lengths(["the test set", files[owner]], [len(wanted.source), len(lines)])
    if owner in sets and sets[owner].form == wanted.form:
        return lines
    if looks_tokenized(lines):
        return [spell(normalize_tokens(line.split()), wanted.form) for line in lines]
    if wanted.form == "plain":
        return lines
    return [spell(tokenize(line), wanted.form) for line in lines]
