"""Which settings, code and inputs make two artifacts differ."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from dress.provenance.code import shown
from dress.provenance.recipe import Input, Recipe

Lookup = Callable[[str], Recipe | None]  # by folder

_ABSENT = "(none)"


class Difference(NamedTuple):
    stage: str
    kind: Literal["setting", "code", "input"]
    name: str
    old: str
    new: str

    def __str__(self) -> str:
        if self.kind == "code":
            return f"the code in {shown(self.name)} changed"
        if self.kind == "setting":
            return f"{self.name} {self.old} → {self.new}"
        if self.old == self.new:
            return f"{self.new} changed"
        return f"input {self.name} {self.old} → {self.new}"


def differences(
    old: Recipe, new: Recipe, old_lookup: Lookup, new_lookup: Lookup
) -> list[Difference]:
    """The first causes: where two inputs are artifacts of one stage, what makes those differ."""
    found: list[Difference] = []
    pending, seen = [(old, new)], {(old.name, new.name)}
    for before, after in pending:
        for name, *values in _unequal(flatten(before.settings), flatten(after.settings)):
            found.append(Difference(after.stage, "setting", name, *values))
        for name, *values in _unequal(before.code, after.code):
            found.append(Difference(after.stage, "code", name, *values))
        for name in {**after.inputs, **before.inputs}:
            links = before.inputs.get(name), after.inputs.get(name)
            if links[0] and links[1] and links[0].identity == links[1].identity:
                continue
            left, right = _parent(links[0], old_lookup), _parent(links[1], new_lookup)
            if not (left and right and left.stage == right.stage and left.key != right.key):
                paths = (link.path if link else _ABSENT for link in links)
                found.append(Difference(after.stage, "input", name, *paths))
            elif (left.name, right.name) not in seen:
                seen.add((left.name, right.name))
                pending.append((left, right))
    return list(dict.fromkeys(found))


def flatten(value: Any, name: str = "") -> dict[str, str]:
    """Nested settings by dotted name, each value as the config would spell it."""
    if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}
    flat: dict[str, str] = {}
    for key, item in value.items():
        flat |= flatten(item, f"{name}.{key}" if name else str(key))
    return flat


def _unequal(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    for name in {**new, **old}:
        if old.get(name) != new.get(name):
            yield name, old.get(name, _ABSENT), new.get(name, _ABSENT)


def _parent(link: Input | None, lookup: Lookup) -> Recipe | None:
    return lookup(link.artifact) if link and link.artifact else None
