"""Plans the pretrained models that settings name, by folder or by their name on Hugging Face."""

import os
import re

from dress.errors import UserError
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Input

_MODEL_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def plan_huggingface(
    planner: Planner, model: str, setting: str, revision: str | None = None
) -> Input:
    if is_folder(planner, model):
        return model_folder(planner, model, setting, "config.json")
    settings = {"library": "huggingface", "model": model, "revision": revision}
    return planner.add("fetch", model, settings, {}).file("model")


def is_folder(planner: Planner, model: str) -> bool:
    exists = any(os.path.exists(folder / model) for folder in planner.search_path)
    return exists or not _MODEL_NAME.fullmatch(model)


def model_folder(planner: Planner, model: str, setting: str, index_file: str) -> Input:
    if not (planner.locate(model, setting) / index_file).is_file():
        raise UserError(f"Setting '{setting}' names {model}, which holds no {index_file}.")
    return planner.user_file(model, setting)
