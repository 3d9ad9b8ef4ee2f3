"""Reading, merging and validating config files."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from dress.config.settings import Settings
from dress.config.sweeps import gather_sweep
from dress.config.validation import validate
from dress.errors import UserError
from dress.text.reading import read_text


def load_settings(files: Sequence[Path], overrides: Mapping[str, Any] | None = None) -> Settings:
    """Later files override earlier ones key by key; the last one names an unnamed scenario."""
    merged: dict[str, Any] = {}
    for file in files:
        merged = merge(merged, read_yaml(file))
    merged = merge(merged, overrides or {})
    if merged.get("scenario") is None:
        merged["scenario"] = files[-1].stem if len(files) > 1 else "default"
    return validate(Settings, gather_sweep(merged))


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping):
            merged[key] = merge(merged[key], value)
        # A heading whose lines are all commented out reads as null, and changes nothing.
        elif value is not None or not isinstance(merged.get(key), Mapping):
            merged[key] = value
    return merged


def read_yaml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        content = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = " Use plain spaces, not tabs or no-break spaces." * any(c in text for c in "\t\xa0")
        raise UserError(f"{path}, line {line}: {error.problem}.{hint}") from None
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not YAML: {str(error).splitlines()[0]}.") from None
    if not isinstance(content, dict | None):
        raise UserError(f"{path} should hold settings, written as 'name: value'.")
    return content or {}


class _Loader(yaml.SafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """Plain YAML takes the account 0123 for 83, and 1:30 for 90. They stay as written."""
        if node.tag.endswith((":int", ":float")) and re.match(r"[-+]?0\d|.*:", node.value):
            return node.value
        try:
            return super().construct_object(node, deep)
        except ValueError as error:  # such as the date 2024-13-01
            problem = f"{error}; put '{node.value}' in quotes if it is text"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Plain YAML lets a second `reward:` silently wipe out the first."""
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"'{key.value}' is given twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)
