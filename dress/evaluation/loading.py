"""Making a metric from its name, in a workflow or outside one, and checking a user's."""

import inspect
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

import numpy as np

from dress.config.extensions import USE, Extension
from dress.errors import UserError, suggest
from dress.extension_loader import blaming, create, fault, numbers, results
from dress.extensions import OURS, Files, ours
from dress.metrics.base import Lines, MetricBase, References
from dress.metrics.judged import checked_scores
from dress.provenance.checksums import hash_value
from dress.provenance.code import Entry, hash_code

_KEYS = ("output", "signature", "lines", "sari_add", "sari_keep", "sari_del")  # of a result


def create_metric(extension: Extension, inputs: Files | None = None) -> MetricBase:
    """Without its `inputs` it loads no model, and can only score what was counted before."""
    made = create(extension)
    if inputs is not None and hasattr(made, "load"):
        with blaming(extension):
            made.load(extension.files(inputs), "cpu")
    return _UsersMetric(extension, made) if extension.own else made


def named_metrics(given: Sequence[Any], device: str) -> dict[str, MetricBase]:
    """Outside a workflow. Each is a name of ours, a `use`, a function or a metric itself."""
    found: dict[str, tuple[Extension, Any]] = {}
    for each in given:
        extension = _extension(each)
        name = extension.name
        if name in _KEYS or (name in found and found[name][0] != extension):
            raise fault(extension, "has a name that is taken. Give it another")
        is_made = not (isinstance(each, str) or inspect.isclass(each))
        with blaming(extension):
            made = each if is_made else create(extension) if isinstance(each, str) else each()
        found[name] = extension, made
    for extension, made in found.values():  # only now, so that a typo costs no download
        with blaming(extension):
            files = made.inputs(_Fetcher()) if hasattr(made, "inputs") else {}
            if hasattr(made, "load"):
                made.load(getattr(files, "inputs", files), device)
    return {
        name: _UsersMetric(extension, made) if extension.own else made
        for name, (extension, made) in found.items()
    }


def _extension(given: Any) -> Extension:
    if not isinstance(given, str):
        name = getattr(given, "__name__", type(given).__name__)
        return Extension(kind="metric", name=name, use="given in Python", own=True)
    if USE.fullmatch(given):
        return Extension(kind="metric", name=given.rpartition(":")[2], use=given, own=True)
    name, _, written = given.partition(":")
    if name not in OURS["metric"]:
        raise UserError(
            f"No metric is called '{given}'. {suggest(name, OURS['metric'])} "
            "Give one of your own as file.py:name or module:name."
        )
    options = dict(each.partition("=")[::2] for each in written.split(",") if each)
    return ours("metric", name).model_copy(update={"options": options})


class _Fetcher:
    """Stands in for the planner where there is no plan: it gets each file at once."""

    @cached_property
    def settings(self) -> Any:
        from dress.config.settings import Settings

        return Settings()

    def file(self, written: str, setting: str = "--metric") -> Path:
        from dress.config.catalog import PREFIX, load_catalog
        from dress.data.test_sets import catalog_file

        if written.startswith(PREFIX):
            return catalog_file(load_catalog(), written, setting)
        if not (path := Path(written).expanduser()).exists():
            raise UserError(f"{setting} needs {written}, which does not exist.")
        return path.resolve()

    def pretrained(self, model: str, setting: str = "", revision: str | None = None) -> Path:
        from dress.data.fetching import fetch_huggingface

        return Path(model) if Path(model).is_dir() else fetch_huggingface(model, revision)

    def artifact(self, name: str) -> NoReturn:
        raise LookupError(f"only a workflow can make '{name}'. Use evaluate.metrics")

    bundle = artifact


class _UsersMetric(MetricBase):
    """A user's function or class. It gets text of its own to change, and its faults its name."""

    def __init__(self, extension: Extension, made: Any) -> None:
        self.extension, self.made = extension, made
        for name in ("title", "decimals", "higher_is_better", "reads_references"):
            default = getattr(self, name)
            value = getattr(getattr(made, "func", made), name, default)
            if type(value) is not type(default):
                raise fault(extension, f"has the {name} {value!r}, not a {type(default).__name__}")
            setattr(self, name, value)

    def count(self, sources: Lines, outputs: Lines, references: References) -> Sequence[Any]:
        if self.extension.kind == "judge":
            return checked_scores(self.extension, self.made, sources, outputs)
        files = deepcopy(references) or _NoReferences()
        arguments = getattr(self.made, "count", self.made), list(sources), list(outputs), files
        rows = results(self.extension, *arguments)
        own_score = getattr(type(self.made), "score", MetricBase.score) is not MetricBase.score
        if not (own_score and all(isinstance(row, list | tuple | np.ndarray) for row in rows)):
            return numbers(self.extension, lambda _: rows, sources)
        if len(set(map(len, rows))) > 1:
            raise fault(self.extension, "returned rows of different lengths")
        flat = [value for row in rows for value in row]
        given = [source for source, row in zip(sources, rows, strict=True) for _ in row]
        return np.reshape(numbers(self.extension, lambda _: flat, given), (len(rows), -1)).tolist()

    def score(self, totals: Sequence[float]) -> float:
        score = getattr(self.made, "score", super().score)
        return numbers(self.extension, lambda rows: map(score, rows), [totals])[0]

    def signature(self, sources: Lines, references: References) -> Mapping[str, object]:
        choices: dict[str, object] = {"refs": len(references)}
        if module := self.extension.module:
            code = hash_code([Entry(module, self.extension.attribute)])
            choices["code"] = hash_value([code, self.extension.options])[:8]
        signature = getattr(self.made, "signature", super().signature)
        with blaming(self.extension):
            return choices | dict(signature(sources, references))


class _NoReferences(list[Lines]):
    """Only running a plain function shows whether it reads references."""

    def __iter__(self, *_: Any) -> NoReturn:
        raise LookupError("it reads references, and none were given")

    __getitem__ = __iter__
