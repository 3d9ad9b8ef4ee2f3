"""Similarity of meaning, from a sentence-embedding model."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from dress.data.fetching import fetch_huggingface
from dress.data.pretrained import load_pretrained

_BATCH_SENTENCES = 32
# Models differ in the cosine that they give to unrelated text. These sentences measure it.
_UNRELATED = (
    "The committee postponed its vote on the budget.",
    "Some frogs survive the winter under the mud.",
    "Her second novel was written in a rented attic.",
    "Copper conducts heat better than steel does.",
    "The home team scored twice after half time.",
    "Add the flour slowly and stir until smooth.",
)


class Embedder:
    def __init__(self, folder: Path, device: str) -> None:
        self.tokenizer, self.model, self.max_pieces = load_pretrained(folder, "AutoModel", device)
        vectors = self.embed(_UNRELATED)
        self.floor = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean()

    def similarity(self, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
        """One row for each of `first`: about 0 for unrelated sentences, and 1 for equal ones."""
        cosines = self.embed(first) @ self.embed(second).T
        return ((cosines - self.floor) / (1 - self.floor)).clip(0, 1)

    def embed(self, sentences: Sequence[str]) -> np.ndarray:
        """Vectors of length 1."""
        import torch

        order = np.argsort([len(sentence) for sentence in sentences], kind="stable")
        batches = []
        for start in range(0, len(order), _BATCH_SENTENCES):
            inputs = self.tokenizer(
                [sentences[index] for index in order[start : start + _BATCH_SENTENCES]],
                padding=True,
                truncation=True,
                max_length=self.max_pieces,
                return_tensors="pt",
            ).to(self.model.device)
            with torch.inference_mode():
                states = self.model(**inputs).last_hidden_state.float()  # (B, S, H)
            summed = (states * inputs["attention_mask"][..., None]).sum(1)  # (B, H)
            batches.append(torch.nn.functional.normalize(summed).cpu().numpy())
        return np.concatenate(batches)[np.argsort(order)]


@cache
def load_embedder(model: str, device: str) -> Embedder:
    """`model` is a folder, or a name on Hugging Face."""
    folder = Path(model).expanduser()
    return Embedder(folder if folder.is_dir() else fetch_huggingface(model), device)
