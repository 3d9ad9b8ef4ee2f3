"""Stanza's named-entity model, on our own tokens."""

from contextlib import chdir, nullcontext, suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from dress.config.running import resolve_device
from dress.data.pretrained import sentencepiece_advice
from dress.data.taggers import neural
from dress.errors import UserError
from dress.extensions import Files
from dress.provenance.recipe import Input

TRANSFORMERS = "transformers"  # in a model's folder: those that its packages build on, by name

_DAMAGE = (OSError, ValueError, KeyError, EOFError, RuntimeError, UnpicklingError, ImportError)


class StanzaTagger(neural.NeuralTagger):
    def __init__(self, language: str) -> None:
        self.language = language

    def inputs(self, planner: Any) -> dict[str, Input]:
        model, setting = planner.settings.anonymize.model, neural.MODEL_SETTING
        if model and (folder := planner.model_folder(model, setting, "resources.json")):
            return {"tagger_model": folder}
        if model and "/" in model:
            raise UserError(
                f"Setting '{setting}': {model} is neither a folder nor a Stanza package. "
                "For a model from Hugging Face, set anonymize.tagger to huggingface."
            )
        settings = {"library": "stanza", "language": self.language, "model": model}
        fetched = planner.plan("fetch", f"stanza, {self.language}", settings)
        return {"tagger_model": fetched.file("model")}

    def load(self, files: Files, device: str) -> None:
        """The folder is laid out as Stanza's downloads are: resources.json, <language>/ner/..."""
        import stanza

        folder, language = neural.model_folder(files, "stanza"), self.language
        device, whole_path = resolve_device(device), folder.absolute()
        packages = [path.stem for path in folder.glob(f"{language}*/ner/*.pt")]
        for name in transformers_needed(folder, language):
            _require_transformer(folder, name)
        copies = folder / TRANSFORMERS
        try:
            # Stanza takes no path for a transformer, but a folder of its name comes before the Hub.
            with chdir(copies) if copies.is_dir() else nullcontext():
                self.pipeline = stanza.Pipeline(
                    language,
                    dir=str(whole_path),
                    package=None,
                    processors={
                        "tokenize": "default",
                        "ner": packages[0] if len(packages) == 1 else "default",
                    },
                    tokenize_pretokenized=True,
                    ner_batch_size=neural.BATCH_SENTENCES,
                    download_method=None,
                    device=device,
                    logging_level="CRITICAL",
                )
            labels = self.pipeline.processors["ner"].get_known_tags()
        except _DAMAGE as error:
            cause = str(error).strip().partition("\n")[0]
            raise UserError(
                f"Stanza cannot load a named-entity model for '{language}' from {folder}: {cause}"
            ) from None
        neural.require_entity_labels(labels, folder)

    def label(self, batch: list[list[str]]) -> list[list[str]]:
        sentences = self.pipeline(batch).sentences
        return [[token.ner for token in sentence.tokens] for sentence in sentences]


def transformers_needed(folder: Path, language: str) -> list[str]:
    """The Hugging Face models that Stanza's download leaves out. Only the weights name them."""
    import torch

    names = []
    for path in sorted(folder.glob(f"{language}*/ner/*.pt")):
        with suppress(*_DAMAGE):  # loading it will say what is wrong
            names.append(torch.load(path, "cpu", weights_only=True)["config"].get("bert_model"))
    return list(filter(None, names))


def _require_transformer(folder: Path, name: str) -> None:
    from huggingface_hub import try_to_load_from_cache

    copy = folder / TRANSFORMERS / name
    if advice := sentencepiece_advice(copy):
        raise UserError(f"Stanza's model in {folder} builds on {name}, and {advice}")
    if not (copy.is_dir() or Path(name).is_dir() or try_to_load_from_cache(name, "config.json")):
        raise UserError(
            f"Stanza's model in {folder} builds on {name}, which is not there. Copy that folder "
            f"to FOLDER, run `hf download {name} --local-dir FOLDER/{TRANSFORMERS}/{name}` "
            "where there is a network, and set anonymize.model to FOLDER."
        )
