"""The `outputs` stage: the output of a system that needs no model, a baseline or a given file."""

from collections.abc import Mapping
from pathlib import Path

from dress.data import studies
from dress.data.datasets import TestSet
from dress.data.forms import ScoringSet, preferred_variant, read_scoring, spell
from dress.extension_loader import create
from dress.extensions import ours
from dress.provenance.job import Job
from dress.provenance.recipe import Input, Recipe
from dress.stages.planning.planner import Planner
from dress.text.reading import read_lines, require_equal_lengths
from dress.text.tokens import looks_tokenized, normalize_tokens, tokenize
from dress.text.writing import write_lines


def plan(
    planner: Planner,
    test_set: TestSet,
    system: str,
    files: Mapping[str, Input],
    within: Mapping[str, str] | None = None,
) -> Recipe:
    """`files` are by variant. With none, `system` is a baseline or "Reference".

    `within` finds the outputs in a file that holds more: its `layout`, and the `part` to take.
    """
    settings = {"system": "file" if files else system, **({"within": within} if within else {})}
    inputs = {"split": test_set.prepared.file("test"), **files}
    baseline = [] if files or system == "Reference" else [ours("system", system)]
    return planner.add("outputs", f"{test_set.name}, {system}", settings, inputs, baseline)


def plan_judged(
    planner: Planner, files: Mapping[str, Input], whole: list[tuple[str, str]]
) -> Recipe:
    """Outputs that people judged, with a split of their own. See `studies.write_judged`."""
    label = "judged by people" + ("" if whole else ", without Wu and Arase's")
    return planner.add("outputs", label, {"system": "judged", "whole": whole}, files)


def run(job: Job) -> None:
    sets = read_scoring(job.inputs["split"])
    system, within = job.settings["system"], job.settings.get("within")
    if system == "judged":
        studies.write_judged(job.inputs, job.settings["whole"], sets["easse"], job.out)
        return
    files = {variant: path for variant, path in job.inputs.items() if variant != "split"}
    for variant, scoring in sets.items():
        if system == "file":
            lines = _given(files, sets, variant, within)
        elif system == "Reference":
            lines = scoring.references[0]
        else:
            lines = create(ours("system", system)).rewrite(scoring.source)
        write_lines(job.out / f"{variant}.txt", lines)
    if system == "Copy" or "file" in files:
        _warn(job, files, sets, within)


def _warn(
    job: Job, files: dict[str, Path], sets: dict[str, ScoringSet], within: dict[str, str] | None
) -> None:
    from dress.evaluation.checks import check_belonging, check_lines  # sacreBLEU is slow to load

    _, sources, references = sets[shown := preferred_variant(sets)]
    if "file" in files:
        given = _given(files, sets, shown, within)
        check_belonging(sources, {str(files["file"]): given}, references)
    else:  # with Copy, which every test set has once
        name = job.label.partition(",")[0]
        named = [(f"reference {k} of {name}", file) for k, file in enumerate(references, 1)]
        check_lines((f"the source of {name}", sources), named)


def _given(
    files: dict[str, Path], sets: dict[str, ScoringSet], variant: str, within: dict[str, str] | None
) -> list[str]:
    """A variant's own file is scored as it stands; any other is respelled to fit."""
    owner = variant if variant in files else next(iter(files))
    lines = studies.read_outputs(files[owner], **within) if within else read_lines(files[owner])
    wanted = sets[variant]
    require_equal_lengths(["the test set", files[owner]], [len(wanted.source), len(lines)])
    if owner in sets and sets[owner].form == wanted.form:
        return lines
    if looks_tokenized(lines):
        return [spell(normalize_tokens(line.split()), wanted.form) for line in lines]
    if wanted.form == "plain":
        return lines
    return [spell(tokenize(line), wanted.form) for line in lines]
