"""The `tagger_model` stage: fetches a pretrained model, so that later stages need no network."""

import os
import shutil
from pathlib import Path

from dress.errors import UserError
from dress.provenance.job import Job

_WITHOUT_WEIGHTS = ["*.json", "*.txt", "*.model"]


def run(job: Job) -> None:
    if job.settings["tagger"] == "stanza":
        # Files that an earlier attempt finished are checked and kept.
        downloads = job.work / "model"
        _fetch_stanza(job.settings["language"], job.settings["model"] or "default", downloads)
        shutil.move(downloads, job.out / "model")
    else:
        shutil.copytree(
            fetch_huggingface(job.settings["model"]),
            job.out / "model",
            ignore=lambda folder, names: [name for name in names if Path(folder, name).is_dir()],
            copy_function=shutil.copyfile,
        )


def _fetch_stanza(language: str, package: str, folder: Path) -> None:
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


def fetch_huggingface(name: str) -> Path:
    """The model's folder in Hugging Face's own cache."""
    from huggingface_hub import snapshot_download

    try:
        for weights in ("*.safetensors", "pytorch_model*.bin"):
            patterns = [*_WITHOUT_WEIGHTS, weights]
            folder = Path(snapshot_download(name, allow_patterns=patterns, ignore_patterns="*/*"))
            if any(folder.glob(weights)):
                return folder
    except Exception as error:  # which HTTP client raises depends on the library's version
        raise UserError(
            f"'{name}' is not a folder, and could not be downloaded from Hugging Face: "
            f"{_first_line(error)}\nWhere there is a network, run `hf download {name} "
            "--local-dir FOLDER`, and name a copy of FOLDER instead."
        ) from None
    raise UserError(f"The Hugging Face model '{name}' has no PyTorch weights.")


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]
