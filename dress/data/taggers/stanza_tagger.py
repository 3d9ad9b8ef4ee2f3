"""Stanza's named-entity model, on our own tokens."""

from pathlib import Path
from pickle import UnpicklingError

from dress.data.pretrained import resolve_device
from dress.data.taggers.neural import BATCH_SENTENCES, NeuralTagger, require_entity_labels
from dress.errors import UserError


class StanzaTagger(NeuralTagger):
    def __init__(self, folder: Path, language: str, device: str) -> None:
        """`folder` is laid out as Stanza's downloads are: resources.json, <language>/ner/..."""
        import stanza

        device = resolve_device(device)
        packages = [path.stem for path in folder.glob(f"{language}*/ner/*.pt")]
        try:
            self.pipeline = stanza.Pipeline(
                language,
                dir=str(folder),
                package=None,
                processors={
                    "tokenize": "default",
                    "ner": packages[0] if len(packages) == 1 else "default",
                },
                tokenize_pretokenized=True,
                ner_batch_size=BATCH_SENTENCES,
                download_method=None,
                device=device,
                logging_level="CRITICAL",
            )
            labels = self.pipeline.processors["ner"].get_known_tags()
        except (OSError, ValueError, KeyError, EOFError, RuntimeError, UnpicklingError) as error:
            cause = str(error).partition("\n")[0]
            raise UserError(
                f"Stanza cannot load a named-entity model for '{language}' from {folder}: {cause}"
            ) from None
        require_entity_labels(labels, folder)

    def label(self, batch: list[list[str]]) -> list[list[str]]:
        sentences = self.pipeline(batch).sentences
        return [[token.ner for token in sentence.tokens] for sentence in sentences]
