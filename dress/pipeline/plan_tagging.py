"""Plans the tagger's model and the anonymised text of a dataset."""

import os
import re
from importlib.util import find_spec
from typing import Any

from dress.errors import UserError
from dress.pipeline.experiment import Dataset, Tagged
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Input, Recipe

_MODEL_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


def plan_tagging(planner: Planner, dataset: Dataset) -> Tagged:
    settings = planner.settings.anonymize
    name: str = settings.tagger
    if name == "auto":
        name = "stanza" if dataset.from_paper else "rules"
    tagger: dict[str, Any] = {"tagger": name}
    if name == "stanza":
        tagger["language"] = settings.language
    model = _plan_model(planner, tagger) if name in ("stanza", "huggingface") else None

    anonymized = {}
    for test_set in dataset.test_sets:
        inputs: dict[str, Input | Recipe] = {"prepared": test_set.prepared}
        if model:
            inputs["tagger_model"] = model
        anonymized[test_set.name] = planner.add(
            "anonymize", test_set.name, {"tagger": tagger}, inputs
        )
    return Tagged(anonymized, tagger, model)


def _plan_model(planner: Planner, tagger: dict[str, Any]) -> Input:
    model = planner.settings.anonymize.model
    if tagger["tagger"] == "huggingface":
        return plan_huggingface_model(planner, model or "", "anonymize.model")
    if model and _is_folder(planner, model):
        return planner.user_file(model, "anonymize.model")
    label = f"stanza, {tagger['language']}"
    return planner.add("tagger_model", label, {**tagger, "model": model}, {}).file("model")


def plan_huggingface_model(planner: Planner, model: str, setting: str) -> Input:
    """The folder of a model that `setting` gives by path or by its name on the Hub."""
    if find_spec("transformers") is None:
        raise UserError(
            f"Setting '{setting}' needs the transformers library: pip install transformers"
        )
    if _is_folder(planner, model):
        return planner.user_file(model, setting)
    settings = {"tagger": "huggingface", "model": model}
    return planner.add("tagger_model", model, settings, {}).file("model")


def _is_folder(planner: Planner, model: str) -> bool:
    exists = any(os.path.exists(folder / model) for folder in planner.search_path)
    return exists or not _MODEL_NAME.fullmatch(model)
