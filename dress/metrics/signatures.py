"""A score's signature names every choice behind it, in sacreBLEU's manner."""

from dress.version import __version__


def signature(metric: str, **choices: object) -> str:
    fields = {**choices, "version": __version__}
    return "|".join([metric, *(f"{name}:{value}" for name, value in fields.items())])
