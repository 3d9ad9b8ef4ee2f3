"""A list in the place of one value asks for a sweep."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from dress.config.settings import Settings
from dress.config.validation import takes_list, validate
from dress.errors import UserError

MAX_ARMS = 500

# These say where and what to run or show, and decide no model.
_FIXED = {
    "scenario", "released", "outputs", "downloads", "vary", "report", "sweep",
    "device", "jobs_per_gpu", "checkpoints", "cluster",
}  # fmt: skip
# Of a corpus. A list of these is more likely meant as several files or test sets.
_DATA = ("complex", "file", "valid", "test")

Place = tuple[str, ...]


def gather_sweep(config: Mapping[str, Any]) -> dict[str, Any]:
    """Only its class can tell whether an extension's option is a list, so those are left."""
    if "sweep" in config:
        raise UserError(
            "Unknown setting 'sweep'. For a sweep, give a list in a value's own place, "
            "as in 'reward: {fluency: [0.5, 0.3]}'."
        )
    return move_lists(config, _holds_one_value)


def move_lists(config: Mapping[str, Any], is_swept: Callable[[Place], bool]) -> dict[str, Any]:
    """To `sweep`, by dotted name. Each one's first value stays as the main run's."""
    moved = {"sweep": {}, **_copied(config)}
    for place, values in _lists({key: config[key] for key in config if key not in _FIXED}):
        if is_swept(place):
            name = ".".join(place)
            if not values:
                raise UserError(f"Setting '{name}' should not be an empty list.")
            section, key = _find(moved, name)
            section[key], moved["sweep"][name] = values[0], values
    sizes = [len(values) for values in moved["sweep"].values()]
    count = 1 + sum(sizes) - len(sizes) if config.get("vary") == "in_turn" else prod(sizes)
    if count > MAX_ARMS:
        names = ", ".join(moved["sweep"])
        raise UserError(f"The lists of {names} make {count} combinations; the limit is {MAX_ARMS}.")
    return moved


def sweep_arms(settings: Settings) -> Iterator[tuple[dict[str, Any], Settings]]:
    """Each distinct combination's values, and the settings that have them."""
    seen = []
    for combination in _combinations(settings) if settings.sweep else ():
        config = settings.model_dump(exclude_unset=True)
        for name, value in zip(settings.sweep, combination, strict=True):
            section, key = _find(config, name)
            section[key] = value
        arm = validate(Settings, config)
        checked = arm.model_dump(exclude_unset=True)  # where 1e-3 is no longer text
        found = zip(settings.sweep, combination, strict=True)
        values = {name: dict.get(*_find(checked, name), given) for name, given in found}
        if values not in seen:
            seen.append(values)
            yield values, arm


def _holds_one_value(place: Place) -> bool:
    is_data = place[0] == "corpora" and place[-1] in _DATA
    return not (place[0] == "extensions" or is_data or takes_list(Settings, place))


def _combinations(settings: Settings) -> Iterator[Sequence[Any]]:
    lists = list(settings.sweep.values())
    if settings.vary == "together":
        yield from product(*lists)
        return
    main = [values[0] for values in lists]
    for place, values in enumerate(lists):
        yield from ([*main[:place], value, *main[place + 1 :]] for value in values)


def _lists(config: Mapping[str, Any], above: Place = ()) -> Iterator[tuple[Place, list[Any]]]:
    """Those that could be a sweep: a list of sections is none."""
    for key, value in config.items():
        if not isinstance(key, str):
            continue  # validation refuses it
        if isinstance(value, Mapping):
            yield from _lists(value, (*above, key))
        elif isinstance(value, list) and not any(isinstance(each, Mapping) for each in value):
            yield (*above, key), value


def _copied(config: Mapping[str, Any]) -> dict[str, Any]:
    """Unlike in a deep copy, sections that YAML's anchors share come apart."""
    return {k: _copied(v) if isinstance(v, Mapping) else v for k, v in config.items()}


def _find(config: dict[str, Any], name: str) -> tuple[dict[str, Any], str]:
    """The section that holds a dotted name, and its key there. A test set's key may have a dot."""
    key = max((key for key in config if name.startswith(f"{key}.")), key=len, default=None)
    if name in config or key is None:
        return config, name
    return _find(config[key], name.removeprefix(f"{key}."))
