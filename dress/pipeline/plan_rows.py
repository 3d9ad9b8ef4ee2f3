"""The rows of the tables: each system's output on a test set, and its scores."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from dress.data.pairs import read_rows
from dress.errors import UserError, suggest
from dress.pipeline.experiment import Dataset, Row, RowKind, TestSet
from dress.pipeline.ladder import ladder
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Input, Recipe
from dress.reporting.listing import read_json
from dress.text.reading import read_lines, require_equal_lengths

_OUR_NAMES = ("Copy", "Truncate", "Reference", "EncDecA", "DRESS", "DRESS-LS")


def untrained_rows(planner: Planner, test_set: TestSet) -> Iterator[Row]:
    for baseline in ("Copy", "Truncate"):
        yield _given_row(planner, test_set, baseline, "baseline", {})
    for system, files in test_set.released.items():
        given = {str(variant): file for variant, file in files.items()}
        yield _given_row(planner, test_set, f"{system} (released)", "released", given)
    for system, paths in planner.settings.outputs.items():
        if test_set.name in paths:
            file = planner.user_file(paths[test_set.name], f"outputs.{system}.{test_set.name}")
            lines = len(read_lines(file.path))
            size = known_size(planner, test_set) or lines
            require_equal_lengths([f"the test set of {test_set.name}", file.path], [size, lines])
            # Under no variant's name, since its spelling is not known.
            yield _given_row(planner, test_set, system, "yours", {"file": file})


def reference_row(planner: Planner, test_set: TestSet) -> Row:
    return _given_row(planner, test_set, "Reference", "reference", {})


def scored_row(
    planner: Planner,
    test_set: TestSet,
    system: str,
    kind: RowKind,
    output: Recipe,
    seed: int | None = None,
) -> Row:
    inputs = {"split": test_set.prepared.file("test"), "output": output.file()}
    settings = {"variant": test_set.variant}
    edits = planner.add("edits", output.label, settings, inputs, quotes_inputs=False)
    return Row(system, kind, output, plan_score(planner, inputs["split"], output), edits, seed)


def plan_score(planner: Planner, split: Input, output: Recipe) -> Recipe:
    settings = {"easse_check": planner.settings.evaluate.easse_check}
    inputs = {"split": split, "output": output.file()}
    return planner.add("score", output.label, settings, inputs, quotes_inputs=False)


def publish_output(planner: Planner, test_set: TestSet, name: str, output: Recipe) -> None:
    path = f"results/outputs/{test_set.name}/{file_name(name)}.txt"
    planner.publish(path, output.file(f"{test_set.variant}.txt"))


def check_own_outputs(planner: Planner, datasets: list[Dataset]) -> None:
    test_sets = [test_set.name for dataset in datasets for test_set in dataset.test_sets]
    trained = (file_name(rung.name) for rung in ladder(planner.settings))
    taken = {name.lower() for name in (*_OUR_NAMES, *trained)}
    for system, paths in planner.settings.outputs.items():
        if file_name(system).lower() in taken or system.endswith("(released)") or not system:
            raise UserError(f"Setting 'outputs.{system}': that name is taken. Choose another.")
        taken.add(file_name(system).lower())
        for name in paths.keys() - test_sets:
            raise UserError(
                f"Setting 'outputs.{system}' names '{name}', which is not a dataset of this run. "
                + suggest(name, test_sets)
            )


def known_size(planner: Planner, test_set: TestSet) -> int:
    """How many sentences it has, or 0 if only running a job can tell."""
    prepared = test_set.prepared
    if prepared.is_built:
        return read_json(prepared.folder / "report.json")["splits"]["test"]["pairs"]
    for part in prepared.settings["splits"].get("test", []):
        link = prepared.inputs[part["files"][0]]
        origin = planner.recipes.get(link.artifact or "")
        if origin and origin.stage == "generate":
            return origin.settings["test"]
        if part["layout"] == "parallel" and link.artifact is None:
            return len(read_rows([Path(prepared.inputs[name].path) for name in part["files"]]))
    return 0


def _given_row(
    planner: Planner, test_set: TestSet, system: str, kind: RowKind, files: Mapping[str, Input]
) -> Row:
    settings = {"system": "file" if files else system}
    inputs = {"split": test_set.prepared.file("test"), **files}
    output = planner.add("outputs", f"{test_set.name}, {system}", settings, inputs)
    publish_output(planner, test_set, system, output)
    return scored_row(planner, test_set, system, kind, output)


def file_name(system: str) -> str:
    """A system's name is free text, but Snakemake and file systems give some marks a meaning."""
    return re.sub(r"[^\w ()=+.,-]|^\.", "_", system)
