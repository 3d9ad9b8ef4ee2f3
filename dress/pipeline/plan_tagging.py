"""Plans the tagger's model and the anonymised text of a dataset."""

from typing import Any

from dress.errors import UserError
from dress.pipeline.experiment import Dataset, Tagged
from dress.pipeline.plan_fetching import is_folder, model_folder, plan_huggingface
from dress.pipeline.planner import Planner
from dress.provenance.recipe import Input, Recipe


def plan_tagging(planner: Planner, dataset: Dataset) -> Tagged:
    settings = planner.settings.anonymize
    name: str = settings.tagger
    if name == "auto":
        name = "stanza" if dataset.from_paper else "rules"
    tagger: dict[str, Any] = {"tagger": name}
    if name == "stanza":
        tagger["language"] = settings.language
    model = _plan_model(planner, tagger) if name in ("stanza", "huggingface") else None
    if settings.model and not model and settings.tagger == "auto":
        planner.notes.append(
            f"{dataset.title} is tagged by rules, which ignore anonymize.model. "
            "To use that model, set anonymize.tagger to stanza or huggingface."
        )

    anonymized = {}
    for test_set in dataset.test_sets:
        inputs: dict[str, Input | Recipe] = {"prepared": test_set.prepared}
        if test_set.released_anonymized:
            inputs |= test_set.released_anonymized
        elif model:
            inputs["tagger_model"] = model
        used = {"tagger": "released"} if test_set.released_anonymized else tagger
        anonymized[test_set.name] = planner.add(
            "anonymize", test_set.name, {"tagger": used}, inputs
        )
    if settings.released and not dataset.test_sets[0].released_anonymized:
        planner.notes.append(
            f"{dataset.title} has no released anonymisation, so it is tagged by: {name}."
        )
    return Tagged(anonymized, tagger, model)


def plan_embeddings(planner: Planner) -> dict[str, Input]:
    """The input that an `align` stage needs for align.embeddings, if that is set."""
    model = planner.settings.align.embeddings
    return {"embeddings": plan_huggingface(planner, model, "align.embeddings")} if model else {}


def _plan_model(planner: Planner, tagger: dict[str, Any]) -> Input:
    model = planner.settings.anonymize.model
    if tagger["tagger"] == "huggingface":
        return plan_huggingface(planner, model or "", "anonymize.model")
    if model and is_folder(planner, model):
        return model_folder(planner, model, "anonymize.model", "resources.json")
    if model and "/" in model:
        raise UserError(
            f"Setting 'anonymize.model': {model} is neither a folder nor a Stanza package. "
            "For a model from Hugging Face, set anonymize.tagger to huggingface."
        )
    label = f"stanza, {tagger['language']}"
    settings = {"library": "stanza", "language": tagger["language"], "model": model}
    return planner.add("fetch", label, settings, {}).file("model")
