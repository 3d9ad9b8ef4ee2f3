"""From stored settings to a tagger. Nothing here uses the network."""

from pathlib import Path
from typing import Any

from dress.data.taggers.huggingface import HuggingFaceTagger
from dress.data.taggers.interface import NoTagger, Tagger
from dress.data.taggers.rules import RuleTagger
from dress.data.taggers.stanza_tagger import StanzaTagger
from dress.errors import UserError


def load_tagger(settings: dict[str, Any], model_folder: Path | None, device: str) -> Tagger:
    name = settings["tagger"]
    if name == "none":
        return NoTagger()
    if name == "rules":
        return RuleTagger()
    if name not in ("stanza", "huggingface"):
        raise UserError(f"The tagger '{name}' is unknown to this version of dress.")
    if model_folder is None or not model_folder.is_dir():
        raise UserError(f"The {name} tagger's model folder is missing: {model_folder}.")
    if name == "stanza":
        return StanzaTagger(model_folder, settings["language"], device)
    return HuggingFaceTagger(model_folder, device)
