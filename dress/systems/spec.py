"""The trained systems of a scenario, each of which adds one thing to the one before."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from dress.config.extensions import Extension
from dress.config.settings import Settings
from dress.extension_loader import create
from dress.extensions import OURS, Traits

Addition = Literal["fine-tuning", "controls", "reinforcement", "the lexical model", "the guard"]


@dataclass(frozen=True)
class SystemSpec:
    name: str
    training: Literal["none", "pretrain", "reinforce"] = "pretrain"
    controlled: bool = False
    lexical: bool = False
    guarded: bool = False
    adds: Addition | None = None
    below: str | None = None  # the system that it adds this to
    own: Extension | None = None  # a class of the user's or ours, which takes the policy's place

    def adding(self, adds: Addition, name: str, **changes: Any) -> "SystemSpec":
        return replace(self, name=name, adds=adds, below=self.name, **changes)


def trained_systems(
    chosen: Sequence[Extension], settings: Settings, traits: Traits
) -> list[SystemSpec]:
    """Ours in the order in which they build on each other, then the user's."""
    order = list(OURS["system"])
    ours = sorted((each for each in chosen if not each.own), key=lambda e: order.index(e.name))
    specs = {spec.name: spec for each in ours for spec in create(each).specs(settings, traits)}
    found = [spec for spec in specs.values() if not spec.own]
    if found and settings.evaluate.guard:
        found.append(found[-1].adding("the guard", f"{found[-1].name}+guard", guarded=True))
    found += [spec for spec in specs.values() if spec.own]
    return found + [SystemSpec(each.name, "none", own=each) for each in chosen if each.own]
