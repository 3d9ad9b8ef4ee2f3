"""From stored settings to a tagger. Nothing here uses the network."""

from pathlib import Path
from typing import Any

from dress.data.taggers.interface import NoTagger, Tagger
from dress.data.taggers.rules import RuleTagger
from dress.errors import UserError


def load_tagger(settings: dict[str, Any], model_folder: Path | None, device: str) -> Tagger:
    name = settings["tagger"]
    if name == "none":
        return NoTagger()
    if name == "rules":
        return RuleTagger()
    if model_folder is None or not model_folder.is_dir():
        raise UserError(f"The {name} tagger's model folder is missing: {model_folder}.")
    if name == "stanza":
        from dress.data.taggers.stanza_tagger import StanzaTagger

        return StanzaTagger(model_folder, settings["language"], _resolve(device))
    from dress.data.taggers.huggingface import HuggingFaceTagger

    return HuggingFaceTagger(model_folder, _resolve(device))


def _resolve(device: str) -> str:
    import torch

    if device == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    if device == "cuda" and not torch.cuda.is_available():
        raise UserError("The device is set to cuda, but PyTorch finds no GPU. Use auto or cpu.")
    return device
