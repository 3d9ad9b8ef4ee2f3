"""Turning pydantic's findings into one plain message."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from dress.errors import UserError, suggest

Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], values: Any, prefix: str = "") -> Model:
    """`prefix` is where the values stand in the config, such as 'corpora.mine.'."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = min(error.errors(), key=_rank)
    if isinstance(cause := first.get("ctx", {}).get("error"), UserError):
        raise cause
    path, owner, _ = _locate(model, first["loc"])
    name = (prefix + ".".join(path)).rstrip(".")
    if first["type"] == "extra_forbidden":
        raise UserError(f"Unknown setting '{name}'. {_nearest(path[-1], owner, model)}")
    if first["type"] == "missing":
        raise UserError(f"Setting '{name}' is missing.")
    problem = first["msg"].removeprefix("Value error, ").removeprefix("Input ").split(", unable")[0]
    if first["type"] in ("model_type", "dict_type"):
        problem = "should be a group of settings, written as 'name: value'"
    elif first["type"] == "too_short":
        problem = "should not be empty"
    elif first["type"] == "string_type" and isinstance(first["input"], int | float | date):
        problem = "should be text, in quotes"
    found = "" if isinstance(first["input"], dict) else f", but is {first['input']!r}"
    raise UserError(f"Setting '{name}' {problem}{found}.")


def nested(name: str, value: str) -> str:
    """A dotted name as YAML has it: 'reward: {beta: 0.2}'."""
    return f"{name.replace('.', ': {')}: {value}{'}' * name.count('.')}"


def takes_list(model: type[BaseModel], place: Sequence[str]) -> bool:
    """Or a group of settings. Either way, a list there is not several values of one setting."""
    options = _locate(model, place)[2]
    return any(get_origin(option) in (list, dict) for option in options) or (
        bool(options) and all(map(_is_model, options))
    )


def _rank(found: Mapping[str, Any]) -> tuple[bool, bool]:
    """The cause first. A misspelt key also leaves the right one missing, and a value that may
    take several forms fails once for each of the forms that it does not have."""
    return found["type"] != "extra_forbidden", found["type"].endswith("_type")


def _locate(model: type[BaseModel], place: Sequence[int | str]) -> tuple[list[Any], ...]:
    """The path as a user writes it, its last part's siblings, and the types allowed there."""
    path: list[str] = []
    siblings: list[str] = []
    options: list[Any] = [model]
    for part in place:
        named = [option for option in options if getattr(option, "__name__", None) == part]
        if len(options) > 1 and (named or re.match(r"[a-z-]+\[|constrained-", str(part))):
            options = named or options
            continue
        if not options:
            break
        path.append(str(part))
        children = []
        for option in options:
            if _is_model(option):
                siblings = list(option.model_fields)
                if part in option.model_fields:
                    children.append(option.model_fields[part].annotation)
            elif get_origin(option) in (dict, list):
                children.append(get_args(option)[-1])
        options = [member for child in children for member in _members(child)]
    return path, siblings, options


def _members(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) in (dict, list) or _is_model(annotation):
        yield annotation
    elif not get_args(annotation):
        if isinstance(annotation, type) and annotation is not type(None):
            yield annotation
    else:
        for argument in get_args(annotation):
            yield from _members(argument)


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _nearest(key: str, siblings: list[str], model: type[BaseModel]) -> str:
    if key.partition(".")[0] in siblings:
        return f"Write it as '{nested(key, '...')}'."
    homes = [
        name
        for name, field in model.model_fields.items()
        if name != "extensions"  # 'rewards' is more often a slip for 'reward'
        if _is_model(field.annotation) and key in getattr(field.annotation, "model_fields", ())
    ]
    return f"Did you mean '{homes[0]}.{key}'?" if len(homes) == 1 else suggest(key, siblings)
