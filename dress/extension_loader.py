"""Making an extension from its name, and saying whose fault it is when a user's one fails."""

import inspect
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import ConfigDict, create_model

from dress.config.extensions import Extension
from dress.config.locations import PACKAGE
from dress.config.validation import validate
from dress.errors import UserError, suggest
from dress.extensions import Files
from dress.provenance.checksums import hash_value
from dress.provenance.imports import is_library, search_beside

# What a plain function is given, before its options.
_ARGUMENTS = {"reward": ["rewrites"], "metric": ["sources", "outputs", "references"]}
_METHODS = {
    "reward": ["__call__"],
    "metric": ["count"],
    "policy": ["traits", "create", "restore", "pack", "rewriter"],
    "system": ["rewrite"],
    "tagger": ["tag"],
}


def create(extension: Extension) -> Any:
    """An instance of its class, or its function, with its options. No model is loaded yet."""
    with blaming(extension):
        target = _target(extension)
        options = _checked_options(extension, target) if extension.own else extension.options
        return target(**options) if inspect.isclass(target) else partial(target, **options)


def load(extension: Extension, inputs: Files, device: str) -> Any:
    made = create(extension)
    if hasattr(made, "load"):
        with blaming(extension):
            made.load(extension.files(inputs), device)
    return made


@contextmanager
def blaming(extension: Extension) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, UserError) or not extension.own:
            raise
        raise fault(extension, f"failed{_place(error)}: {type(error).__name__}: {error}") from None


def fault(extension: Extension, problem: str) -> UserError:
    return UserError(
        f"The {extension.kind} '{extension.name}' ({extension.use}) {problem.rstrip('.')}."
    )


def results(extension: Extension, function: Callable[..., Any], *arguments: Any) -> list[Any]:
    """What `function` returns, which must be one thing for each of its first argument's."""
    wanted = len(arguments[0])
    with blaming(extension):
        returned = function(*arguments)
        if isinstance(returned, str | dict | int | float | None):
            raise fault(extension, f"returned {returned!r:.40}, not a list of {wanted} results")
        found = returned.tolist() if hasattr(returned, "tolist") else list(returned)
        if len(found) != wanted:
            raise fault(extension, f"returned {len(found)} results for {wanted} sentences")
    return found


def numbers(extension: Extension, function: Callable[..., Any], *arguments: Any) -> list[float]:
    found = results(extension, function, *arguments)
    for place, value in enumerate(found):
        if not (hasattr(value, "__float__") and math.isfinite(value)):
            given = f"{arguments[0][place]!r:.200}"
            raise fault(extension, f"returned {value!r:.40}, not a finite number, for {given}")
    return [float(value) for value in found]


def _target(extension: Extension) -> Any:
    name = extension.module
    if extension.own:
        search_beside(name)
    if not name.endswith(".py"):
        module = import_module(name)
    elif Path(name).is_file():
        module = _run_file(Path(name).resolve(), Path(name).read_bytes())
    else:
        raise fault(extension, f"cannot be found: {name} does not exist")
    if not callable(target := getattr(module, extension.attribute, None)):
        known = [key for key, value in vars(module).items() if callable(value) and key[0] != "_"]
        hint = suggest(extension.attribute, known) if known else ""
        raise fault(extension, f"names no class or function of {name}. {hint}".strip())
    return target


@cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """From its source: Python's cache of compiled files can miss an edit within a second."""
    module = ModuleType(f"{path.stem}_{hash_value(str(path))[:8]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    exec(compile(source, path, "exec"), vars(module))
    return module


def _checked_options(extension: Extension, target: Any) -> dict[str, Any]:
    parameters = list(inspect.signature(target, eval_str=True).parameters.values())
    if inspect.isclass(target):
        for method in _METHODS.get(extension.kind, []):
            if not any(method in vars(base) for base in target.__mro__):
                raise fault(extension, f"has no method '{method}'")
    elif given := _ARGUMENTS.get(extension.kind):
        if len(parameters) < len(given):
            raise fault(extension, f"should take the arguments ({', '.join(given)})")
        parameters = parameters[len(given) :]
    else:
        raise fault(extension, "should be a class")

    fields: dict[str, Any] = {
        each.name: (
            Any if each.annotation is each.empty else each.annotation,
            ... if each.default is each.empty else each.default,
        )
        for each in parameters
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
    if extension.options and not fields and not takes_any:
        raise fault(extension, f"takes no options, but is given '{next(iter(extension.options))}'")
    config = ConfigDict(extra="allow" if takes_any else "forbid", arbitrary_types_allowed=True)
    model = create_model("Options", __config__=config, **fields)
    checked = validate(model, extension.options, f"{extension.setting}.")
    return {name: value for name, value in checked if name in extension.options}


def _place(error: Exception) -> str:
    """The last line of the user's own that led to it."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if (path := Path(frame.filename)).is_file()
        if not (is_library(path) or path.is_relative_to(PACKAGE))
    ]
    return f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
