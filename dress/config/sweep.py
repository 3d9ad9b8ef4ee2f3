"""A list of values in place of one value asks for a sweep."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from dress.config.settings import Settings
from dress.config.validation import validate
from dress.errors import UserError

SECTIONS = ("reward", "reinforce", "decode")
MAX_ARMS = 500


def gather_sweep(config: Mapping[str, Any]) -> dict[str, Any]:
    """Move the lists to `sweep`, by dotted name. Each one's first value stays as the main run's."""
    if "sweep" in config:
        raise UserError(
            "Unknown setting 'sweep'. For a sweep, give a list in a value's own place, "
            "as in 'reward: {fluency: [0.5, 0.3]}'."
        )
    gathered: dict[str, Any] = {**config, "sweep": {}}
    for section in SECTIONS:
        settings = config.get(section)
        for key, values in settings.items() if isinstance(settings, Mapping) else ():
            if isinstance(values, list):
                if not values:
                    raise UserError(f"Setting '{section}.{key}' should not be an empty list.")
                gathered[section] = {**gathered[section], key: values[0]}
                gathered["sweep"][f"{section}.{key}"] = values
    sizes = [len(values) for values in gathered["sweep"].values()]
    count = 1 + sum(sizes) - len(sizes) if config.get("vary") == "in_turn" else prod(sizes)
    if count > MAX_ARMS:
        names = ", ".join(gathered["sweep"])
        raise UserError(f"The lists of {names} make {count} combinations; the limit is {MAX_ARMS}.")
    return gathered


def sweep_arms(settings: Settings) -> Iterator[tuple[dict[str, Any], Settings]]:
    """Each distinct combination's values, and the settings that have them."""
    seen = []
    for combination in _combinations(settings) if settings.sweep else ():
        config = settings.model_dump(exclude_unset=True)
        places = [name.split(".", 1) for name in settings.sweep]
        for (section, key), value in zip(places, combination, strict=True):
            config[section][key] = value
        arm = validate(Settings, config)
        values = {
            f"{section}.{key}": getattr(getattr(arm, section), key) for section, key in places
        }
        if values not in seen:
            seen.append(values)
            yield values, arm


def _combinations(settings: Settings) -> Iterator[Sequence[Any]]:
    lists = list(settings.sweep.values())
    if settings.vary == "together":
        yield from product(*lists)
        return
    main = [values[0] for values in lists]
    for place, values in enumerate(lists):
        yield from ([*main[:place], value, *main[place + 1 :]] for value in values)
