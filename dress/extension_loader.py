"""Making an extension from its name, and saying whose fault it is when a user's one fails."""

import errno
import inspect
import math
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError, create_model

from dress.config.extensions import Extension
from dress.config.locations import PACKAGE
from dress.config.validation import validate
from dress.errors import UserError, suggest
from dress.extensions import Files
from dress.provenance.checksums import hash_value
from dress.provenance.imports import is_library, search_beside

# What a plain function is given, before its options.
_ARGUMENTS = {
    "judge": ["sources", "outputs"],
    "reward": ["rewrites"],
    "metric": ["sources", "outputs", "references"],
}
_METHODS = {
    "reward": ["__call__"],
    "metric": ["count"],
    "policy": ["traits", "create", "restore", "pack", "rewriter"],
    "system": ["rewrite"],
    "tagger": ["tag"],
    "judge": ["__call__"],
}

_pinned: dict[str, Any] = {}


def create(extension: Extension) -> Any:
    """An instance of its class, or its function, with its options. No model is loaded yet."""
    with blaming(extension):
        target = _pinned.get(extension.use) or _target(extension)
        is_typed = extension.own or (extension.kind == "metric" and extension.options)  # by a user
        options = _checked_options(extension, target) if is_typed else extension.options
        return target(**options) if inspect.isclass(target) else partial(target, **options)


def holds_one_value(extension: Extension, option: str) -> bool:
    """Whether a list for this option is a sweep: by its annotation, or else by its default."""
    with blaming(extension):
        target = _target(extension)
        parameter = inspect.signature(target).parameters.get(option)
    if parameter is None:
        return False
    wanted = _option_type(parameter.annotation, target)
    if wanted is Any:
        return isinstance(parameter.default, str | int | float)
    adapter = TypeAdapter(list[wanted], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[valid-type]
    try:
        adapter.validate_python([extension.options[option]])
    except ValidationError as error:
        return any(
            each["loc"] == (0,) or isinstance(each["input"], list) for each in error.errors()
        )
    return False


def load(extension: Extension, inputs: Files, device: str) -> Any:
    made = create(extension)
    if hasattr(made, "load"):
        with blaming(extension):
            made.load(extension.files(inputs), device)
    return made


@contextmanager
def pinned(extensions: Iterable[Extension]) -> Iterator[None]:
    """Read the user's files now, so that an edit made while a job runs cannot reach it."""
    try:
        for each in (each for each in extensions if each.own):
            with blaming(each):
                _pinned[each.use] = _target(each)
        yield
    finally:
        _pinned.clear()


@contextmanager
def blaming(extension: Extension) -> Iterator[None]:
    """Around every call of a user's code, which may then import from beside its file."""
    if not extension.own:
        yield
        return
    search_beside(extension.module)
    # Compiled files inside a model's folder would make it look edited.
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    except (Exception, SystemExit) as error:
        is_stop = isinstance(error, SystemExit) and type(error) is not SystemExit
        if is_stop or isinstance(error, UserError) or getattr(error, "errno", 0) == errno.ENOSPC:
            raise
        raise fault(extension, f"failed{_place(error)}: {type(error).__name__}: {error}") from None
    finally:
        sys.dont_write_bytecode = writes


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
    found = [value.tolist() if hasattr(value, "tolist") else value for value in found]
    for place, value in enumerate(found):
        if not (isinstance(value, Real) and math.isfinite(value)):
            given = f"{arguments[0][place]!r:.200}"
            raise fault(extension, f"returned {value!r:.40}, not a finite number, for {given}")
    return [float(value) for value in found]


def _target(extension: Extension) -> Any:
    name = extension.module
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
    parameters = list(inspect.signature(target).parameters.values())
    if inspect.isclass(target):
        for method in _METHODS.get(extension.kind, []):
            if not any(method in vars(base) for base in target.__mro__):
                raise fault(extension, f"has no method '{method}'")
    elif given := _ARGUMENTS.get(extension.kind):
        if len(parameters) < len(given) and not any(p.kind is p.VAR_POSITIONAL for p in parameters):
            raise fault(extension, f"should take the arguments ({', '.join(given)})")
        parameters = parameters[len(given) :]
    else:
        raise fault(extension, "should be a class")

    fields: dict[str, Any] = {
        each.name: (
            _option_type(each.annotation, target),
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


def _option_type(annotation: Any, target: Any) -> Any:
    """An annotation may be text, and name what only a type checker imports."""
    if isinstance(annotation, str):
        with suppress(NameError):
            return eval(annotation, vars(sys.modules[target.__module__]))
    return (
        Any if isinstance(annotation, str) or annotation is inspect.Parameter.empty else annotation
    )


def _place(error: BaseException) -> str:
    """The last line of the user's own that led to it."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if (path := Path(frame.filename)).is_file()
        if not (is_library(path) or path.is_relative_to(PACKAGE))
    ]
    return f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
