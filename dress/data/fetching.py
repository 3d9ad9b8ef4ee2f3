"""Fetching Stanza's models and Hugging Face's."""

import os
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from dress.errors import UserError

ORIGIN = "origin.json"

_WITHOUT_WEIGHTS = ["*.json", "*.txt", "*.model", "*.spm", "*.codes", "*.jinja"]
_BESIDE_WEIGHTS = ("config.json", "tokenizer.json")


def fetch_stanza(language: str, package: str, folder: Path) -> None:
    import stanza
    from stanza.resources import common

    try:
        fetched = stanza.download(
            language,
            model_dir=str(folder),
            package=None,
            processors={"ner": package},
            # Stanza reads these variables only once, on import.
            resources_url=os.environ.get("STANZA_RESOURCES_URL", common.DEFAULT_RESOURCES_URL),
            model_url=os.environ.get("STANZA_MODEL_URL", common.DEFAULT_MODEL_URL),
        )
    except common.UnknownLanguageError:
        raise UserError(f"Setting 'anonymize.language': Stanza has no '{language}'.") from None
    except Exception as error:  # its two HTTP clients and its checksums share no base class
        raise UserError(
            f"Stanza's model for '{language}' could not be downloaded: {_first_line(error)}\n"
            f"Where there is a network, run stanza.download('{language}', model_dir=FOLDER, "
            "processors='ner'), and set anonymize.model to a copy of FOLDER. "
            "Or set anonymize.tagger to rules, which needs no model."
        ) from None
    if not fetched:
        raise UserError(
            f"Stanza has no named-entity model '{package}' for '{language}'. "
            "Check anonymize.model and anonymize.language."
        )


def fetch_huggingface(name: str, revision: str | None = None, remedy: str = "") -> Path:
    """The model's folder in Hugging Face's own cache, which is named after its revision."""
    from huggingface_hub import snapshot_download

    download = partial(snapshot_download, name, revision=revision, ignore_patterns="*/*")
    try:
        for weights in ("*.safetensors", "pytorch_model*.bin"):
            patterns = [*_WITHOUT_WEIGHTS, weights]
            if revision:  # it cannot have changed, so a whole copy spares asking
                with suppress(OSError):
                    folder = Path(download(allow_patterns=patterns, local_files_only=True))
                    if all(any(folder.glob(part)) for part in (weights, *_BESIDE_WEIGHTS)):
                        return folder
            folder = Path(download(allow_patterns=patterns))
            if any(folder.glob(weights)):
                return folder
    except Exception as error:  # which HTTP client raises depends on the library's version
        pinned = f" --revision {revision}" if revision else ""
        raise UserError(
            f"'{name}' is not a folder, and could not be downloaded from Hugging Face: "
            f"{_first_line(error)}\nWhere there is a network, run `hf download {name}{pinned} "
            f"--local-dir FOLDER`, and {remedy or 'name a copy of FOLDER instead'}."
        ) from None
    raise UserError(f"The Hugging Face model '{name}' has no PyTorch weights.")


@cache
def fetch_config(name: str, revision: str | None) -> Path | None:
    """A model's config.json alone, if it can be had."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    with suppress(Exception):  # as above
        known = try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(known, str):
            return Path(known)
        return Path(hf_hub_download(name, "config.json", revision=revision))
    return None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
