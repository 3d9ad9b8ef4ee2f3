"""What the neural taggers share: batches of like length, plain spelling, the paper's labels."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

from dress.data.taggers.interface import Tags, entity_type, with_numbers
from dress.errors import UserError
from dress.extensions import Files
from dress.text.tokens import detokenize

MODEL_SETTING = "anonymize.model"
BATCH_SENTENCES = 64
_LONGEST_WORD = 100  # character models pad a whole batch to its longest word


class NeuralTagger(ABC):
    @abstractmethod
    def label(self, batch: list[list[str]]) -> list[list[str]]:
        """The model's own label for each word. No sentence is empty."""

    def tag(self, sentences: list[list[str]]) -> list[Tags]:
        tags: list[Tags] = [[] for _ in sentences]
        order = sorted(
            (index for index, tokens in enumerate(sentences) if tokens),
            key=lambda index: len(sentences[index]),
        )
        for start in range(0, len(order), BATCH_SENTENCES):
            batch = order[start : start + BATCH_SENTENCES]
            labelled = self.label([_as_written(sentences[index]) for index in batch])
            for index, labels in zip(batch, labelled, strict=True):
                tags[index] = with_numbers(sentences[index], map(entity_type, labels))
        return tags


def _as_written(tokens: list[str]) -> list[str]:
    """Pretrained models know ( and ", not -LRB- and ''."""
    return [(token if token.isalnum() else detokenize([token]))[:_LONGEST_WORD] for token in tokens]


def model_folder(files: Files, tagger: str) -> Path:
    folder = files.get("tagger_model")
    if folder is None or not folder.is_dir():
        raise UserError(f"The {tagger} tagger's model folder is missing: {folder}.")
    return folder


def require_entity_labels(labels: Iterable[str], folder: Path) -> None:
    labels = sorted(labels)
    if not any(map(entity_type, labels)):
        raise UserError(
            f"The model in {folder} tags no people, places or organisations: its labels are "
            f"{', '.join(labels[:8])}. Set anonymize.model to a named-entity model."
        )
