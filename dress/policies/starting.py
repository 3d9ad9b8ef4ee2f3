"""`policy.start_from`: the settings that follow from the model whose training goes on."""

import json
from pathlib import Path
from typing import Any

from dress.config.locations import PACKAGED_MODEL
from dress.config.settings import Settings
from dress.errors import UserError
from dress.extensions import OURS
from dress.inference.description import Description, read_description
from dress.inference.plain_words import PLAIN_WORDS

SETTING = "policy.start_from"


def locate_start(planner: Any) -> Path | None:
    written = planner.settings.policy.start_from
    if written is None:
        return None
    if written == "packaged":
        return PACKAGED_MODEL
    folder = planner.locate(written, SETTING)
    if folder.is_relative_to("results/models"):
        raise UserError(
            f"Setting '{SETTING}' names {folder}, which this run would replace or withdraw. "
            "Copy that folder out of results/, and name the copy."
        )
    return folder


def starting_from(folder: Path, settings: Settings) -> Settings:
    """The model decides its kind, base, controls and tagger, and hands on its judge and list."""
    description = read_description(folder)
    try:
        sizes = json.loads((folder / "policy" / "model.json").read_bytes())["sizes"]
    except (OSError, ValueError, KeyError):
        raise UserError(f"Setting '{SETTING}': {folder} holds no trained policy.") from None
    has_controls = description.controls is not None
    if settings.controls.enabled and not has_controls:
        raise UserError(f"Setting 'controls.enabled' is true, but {folder} has no controls.")

    changes = {
        "policy": _policy(folder, description, settings),
        "controls": {"enabled": has_controls},
        "evaluate": {},
    }
    if "hidden_size" in sizes:
        changes["model"] = {"hidden_size": sizes["hidden_size"]}  # which sets the job's threads
    if description.judge and not settings.evaluate.judge:
        changes["evaluate"] |= description.model_dump(include={"judge", "doubt"})
    if (folder / PLAIN_WORDS).is_file() and not settings.evaluate.plain_words:
        changes["evaluate"]["plain_words"] = str(folder / PLAIN_WORDS)
    if settings.anonymize.tagger == "auto" and description.tagger.get("tagger") in OURS["tagger"]:
        changes["anonymize"] = {"misc": True, **description.tagger}
        if (folder / "tagger").is_dir():
            changes["anonymize"]["model"] = str(folder / "tagger")
    sections = {name: getattr(settings, name).model_copy(update=changes[name]) for name in changes}
    return settings.model_copy(update=sections)


def _policy(folder: Path, description: Description, settings: Settings) -> dict[str, Any]:
    own: dict[str, Any] = {"kind": description.kind_name, "model": None, "revision": None}
    if base := description.base:
        own |= {"model": base.name or str(folder / "base"), "revision": base.revision}
    if description.kind_name == "decoder_only":
        own["prompt"] = description.prompt
    for name, value in own.items():
        if getattr(settings.policy, name) not in (None, value):
            raise UserError(
                f"Setting 'policy.{name}' is {getattr(settings.policy, name)}, but the model of "
                f"'{SETTING}' has {value or 'none'}. Leave it out."
            )
    if own["kind"] not in (*OURS["policy"], *settings.extensions.policies):
        raise UserError(
            f"The model in {folder} is of the kind '{own['kind']}'. "
            "Name its class under 'extensions.policies', as the run that made it did."
        )
    return own
