"""Settings that name a user's own code."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ConfigDict, model_validator

from dress.config.section import Section

Kind = Literal["reward", "metric", "policy", "system", "tagger", "judge"]

SECTIONS: dict[Kind, str] = {
    "reward": "rewards",
    "metric": "metrics",
    "policy": "policies",
    "system": "systems",
    "tagger": "taggers",
    "judge": "judges",
}
USE = re.compile(r"(.+\.py|\w+(\.\w+)*):\w+")


class Declared(Section):
    """`use`, and beside it the options. `use` alone may stand for the whole."""

    model_config = ConfigDict(extra="allow")

    use: str

    @model_validator(mode="before")
    @classmethod
    def _short_form(cls, value: Any) -> Any:
        return {"use": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _names_code(self) -> Self:
        if not USE.fullmatch(self.use):
            raise ValueError("needs a 'use' such as 'ideas.py:Brevity' or 'package.module:Class'")
        for name, value in (self.model_extra or {}).items():
            # A job gets its options through JSON.
            if json.loads(json.dumps(value, default=str), parse_constant=str) != value:
                raise ValueError(
                    f"has '{name}', which may hold only JSON: finite numbers, keys in quotes"
                )
        return self


class Extensions(Section):
    rewards: dict[str, Declared] = {}
    metrics: dict[str, Declared] = {}
    policies: dict[str, Declared] = {}
    systems: dict[str, Declared] = {}
    taggers: dict[str, Declared] = {}
    judges: dict[str, Declared] = {}

    def of(self, kind: Kind) -> dict[str, Declared]:
        return getattr(self, SECTIONS[kind])


class Extension(Section):
    """A class or function with its options, as a recipe or a bundle names it."""

    kind: Kind
    name: str
    use: str
    options: dict[str, Any] = {}
    own: bool = False  # the user's, not ours

    @property
    def module(self) -> str:
        """A module's name, or the path of a file."""
        return self.use.rpartition(":")[0]

    @property
    def attribute(self) -> str:
        return self.use.rpartition(":")[2]

    @property
    def setting(self) -> str:
        return f"extensions.{SECTIONS[self.kind]}.{self.name}"

    @property
    def prefix(self) -> str:
        """Of the names of its inputs, which keeps them apart from a stage's own."""
        return f"{self.kind}.{self.name}/" if self.own else ""

    def at(self, file: Path) -> Self:
        return self.model_copy(update={"use": f"{file.as_posix()}:{self.attribute}"})

    def files(self, inputs: Mapping[str, Path]) -> dict[str, Path]:
        """A job's inputs, with those that this extension asked for under its names for them."""
        asked = (name for name in inputs if name.startswith(self.prefix))
        return {**inputs, **{name.removeprefix(self.prefix): inputs[name] for name in asked}}
