"""The trained systems of a scenario, each of which adds one thing to the one before."""

from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any, Literal

from dress.config.settings import Settings

Addition = Literal["fine-tuning", "controls", "reinforcement", "the lexical model", "the guard"]


@dataclass(frozen=True)
class Rung:
    name: str
    training: Literal["none", "pretrain", "reinforce"] = "pretrain"
    controlled: bool = False
    lexical: bool = False
    guarded: bool = False
    adds: Addition | None = None
    below: str | None = None  # the system that it adds this to


def ladder(settings: Settings) -> list[Rung]:
    """Those that `systems` asks for: EncDecA stands for likelihood, and DRESS for reinforcement."""
    groups = _pretrained(settings) if settings.policy.model else _lstm(settings)
    chosen = [
        rung for system, group in groups.items() if system in settings.systems for rung in group
    ]
    chosen = list(dict.fromkeys(chosen))
    if chosen and settings.evaluate.guard:
        chosen.append(_above(chosen[-1], f"{chosen[-1].name}+guard", "the guard", guarded=True))
    return chosen


def _lstm(settings: Settings) -> dict[str, list[Rung]]:
    first = _with_controls(Rung("EncDecA"), settings)
    ending = "+controls" if settings.controls.enabled else ""
    dress = _above(first[-1], f"DRESS{ending}", "reinforcement", training="reinforce")
    mixed = _above(dress, f"DRESS-LS{ending}", "the lexical model", lexical=True)
    return {"EncDecA": first, "DRESS": [dress], "DRESS-LS": [mixed]}


def _pretrained(settings: Settings) -> dict[str, list[Rung]]:
    """It has no lexical model, so DRESS-LS asks for the same as DRESS."""
    name = settings.policy.name or PurePath(settings.policy.model or "").name or "policy"
    untuned = Rung(f"{name}-untuned", training="none")
    first = _with_controls(_above(untuned, name, "fine-tuning", training="pretrain"), settings)
    reinforced = _above(first[-1], f"{first[-1].name}+RL", "reinforcement", training="reinforce")
    return {"EncDecA": [untuned, *first], "DRESS": [reinforced], "DRESS-LS": [reinforced]}


def _with_controls(plain: Rung, settings: Settings) -> list[Rung]:
    """Both are one model: the first is given every control as unset."""
    controlled = _above(plain, f"{plain.name}+controls", "controls", controlled=True)
    return [plain, controlled] if settings.controls.enabled else [plain]


def _above(below: Rung, name: str, adds: Addition, **changes: Any) -> Rung:
    return replace(below, name=name, adds=adds, below=below.name, **changes)
