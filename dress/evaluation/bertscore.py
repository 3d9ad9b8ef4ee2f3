"""BERTScore (Zhang et al., 2020): each word piece is matched with its nearest on the other side."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from dress.data.pretrained import load_pretrained
from dress.errors import UserError
from dress.extensions import Files, Planner
from dress.metrics.base import Lines, MetricBase, References
from dress.progress import progress

# The layers that the reference package takes, which its authors chose on WMT16.
_LAYERS = {
    "roberta-base": 10,
    "roberta-large": 17,
    "distilroberta-base": 5,
    "xlm-roberta-base": 9,
    "bert-base-uncased": 9,
    "bert-base-multilingual-cased": 9,
    "distilbert-base-uncased": 5,
}
_GROUPS_AT_ONCE = 32  # bounds the vectors that are held
_BATCH_SIZE = 16

log = logging.getLogger(__name__)


class BertScore(MetricBase):
    """The best F1 over a line's references, with no idf and no rescaling."""

    title = "BERTScore"
    decimals = 4
    reads_references = True

    def __init__(
        self,
        model: str = "FacebookAI/roberta-base",
        layer: int | None = None,
        prefix_space: bool = False,
    ) -> None:
        """The reference package puts a space before a text only under transformers 4 or older."""
        self.name, self.prefix_space = model, prefix_space
        self.layer = _LAYERS.get(PurePath(model).name) if layer is None else layer
        if self.layer is None:
            raise UserError(f"BERTScore has no usual layer for {model}. Give one as 'layer'.")

    def inputs(self, planner: Planner) -> dict[str, Any]:
        return {"bertscore": planner.pretrained(self.name)}

    def load(self, files: Files, device: str) -> None:
        from torch.nn import ModuleList

        loaded = load_pretrained(files["bertscore"], "AutoModel", device, self.prefix_space)
        self.tokenizer, model, _ = loaded
        self.limit = min(self.tokenizer.model_max_length, loaded.max_pieces + 2)
        self.encoder = model.encoder if model.config.is_encoder_decoder else model
        layers = next(each for each in self.encoder.modules() if isinstance(each, ModuleList))
        if self.layer not in range(1, len(layers) + 1):
            raise UserError(
                f"BERTScore: {self.name} has layers 1 to {len(layers)}, not {self.layer}."
            )
        del layers[self.layer :]

    def count_systems(
        self, sources: Lines, systems: Sequence[Lines], references: References
    ) -> list[list[float]]:
        """Lines with the same references go together, so that those are encoded once."""
        lines = defaultdict(list)
        for line, wanted in enumerate(map(frozenset, zip(*references, strict=True))):
            lines[wanted].append(line)
        groups = list(lines.items())
        scores = [[0.0] * len(sources) for _ in systems]
        for start in progress(range(0, len(groups), _GROUPS_AT_ONCE), "bertscore", delay=2):
            some = groups[start : start + _GROUPS_AT_ONCE]
            texts = {text for wanted, _ in some for text in wanted}
            texts |= {each[line] for each in systems for _, places in some for line in places}
            vectors = self._encode(texts)
            for outputs, found in zip(systems, scores, strict=True):
                for wanted, line in ((wanted, line) for wanted, places in some for line in places):
                    found[line] = max(_f1(vectors[outputs[line]], vectors[text]) for text in wanted)
        return scores

    def count(self, sources: Lines, outputs: Lines, references: References) -> list[float]:
        return self.count_systems(sources, [outputs], references)[0]

    def signature(self, sources: Lines, references: References) -> dict[str, object]:
        model = {"model": PurePath(self.name).name, "layer": self.layer}
        space = "yes" if self.prefix_space else "no"
        return model | {"measure": "f1", "idf": "no", "rescaled": "no", "prefix-space": space}

    def _encode(self, texts: Iterable[str]) -> dict[str, Any]:
        """Each text's unit vectors, (pieces, width), and which of its pieces count, (pieces,)."""
        import torch

        ids = {text: self._pieces(text) for text in sorted(texts)}
        order = sorted(ids, key=lambda text: len(ids[text]))
        marks = (self.tokenizer.cls_token_id, self.tokenizer.sep_token_id)
        found = {}
        for start in range(0, len(order), _BATCH_SIZE):
            some = order[start : start + _BATCH_SIZE]
            batch = self.tokenizer.pad({"input_ids": [ids[t] for t in some]}, return_tensors="pt")
            with torch.inference_mode():
                states = self.encoder(**batch.to(self.encoder.device))[0]  # (batch, pieces, width)
            for text, row in zip(some, torch.nn.functional.normalize(states, dim=2), strict=True):
                counted = torch.tensor([piece not in marks for piece in ids[text]])
                found[text] = row[: len(counted)].cpu(), counted & bool(text.strip())
        return found

    def _pieces(self, text: str) -> list[int]:
        ids = self.tokenizer.encode(text.strip())
        if len(ids) <= self.limit:
            return ids
        log.warning("BERTScore reads only the first %d pieces of '%.60s'.", self.limit, text)
        return self.tokenizer.encode(text.strip(), max_length=self.limit, truncation=True)


def _f1(output: Any, reference: Any) -> float:
    """The marks at a text's ends can be matched with, but need no match themselves."""
    (written, in_output), (wanted, in_reference) = output, reference
    if not (in_output.any() and in_reference.any()):
        return 0.0
    similarity = written @ wanted.T  # (output's pieces, reference's pieces)
    precision = similarity.amax(dim=1)[in_output].mean()
    recall = similarity.amax(dim=0)[in_reference].mean()
    return float(2 * precision * recall / (precision + recall))
