"""The two taggers that need a model: where it comes from, and its loading."""

from pathlib import Path
from typing import Any

from dress.data.taggers.huggingface import HuggingFaceTagger
from dress.data.taggers.stanza_tagger import StanzaTagger
from dress.errors import UserError
from dress.extensions import Files, Planner
from dress.provenance.recipe import Input

_SETTING = "anonymize.model"


class Stanza:
    def __init__(self, language: str) -> None:
        self.language = language

    def inputs(self, planner: Any) -> dict[str, Input]:
        model = planner.settings.anonymize.model
        if model and (folder := planner.model_folder(model, _SETTING, "resources.json")):
            return {"tagger_model": folder}
        if model and "/" in model:
            raise UserError(
                f"Setting '{_SETTING}': {model} is neither a folder nor a Stanza package. "
                "For a model from Hugging Face, set anonymize.tagger to huggingface."
            )
        settings = {"library": "stanza", "language": self.language, "model": model}
        fetched = planner.plan("fetch", f"stanza, {self.language}", settings)
        return {"tagger_model": fetched.file("model")}

    def load(self, files: Files, device: str) -> None:
        self.tag = StanzaTagger(_folder(files, "stanza"), self.language, device).tag


class HuggingFace:
    def inputs(self, planner: Planner) -> dict[str, Input]:
        return {
            "tagger_model": planner.pretrained(planner.settings.anonymize.model or "", _SETTING)
        }

    def load(self, files: Files, device: str) -> None:
        self.tag = HuggingFaceTagger(_folder(files, "huggingface"), device).tag


def _folder(files: Files, name: str) -> Path:
    folder = files.get("tagger_model")
    if folder is None or not folder.is_dir():
        raise UserError(f"The {name} tagger's model folder is missing: {folder}.")
    return folder
