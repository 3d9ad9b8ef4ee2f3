"""A pretrained policy's bundle at work: the weights that were learned, and where the rest are."""

from collections.abc import Sequence
from pathlib import Path

from dress.config.controls import Values
from dress.data.controls import control_ids
from dress.data.fetching import fetch_huggingface
from dress.decoding.search import search
from dress.errors import UserError
from dress.extensions import Files
from dress.inference.description import Base, Description
from dress.models.transformer import Transformer


class Seq2SeqRewriter:
    def __init__(self, files: Files, folder: Path, description: Description, device: str) -> None:
        """A "base" among `files` is a copy of the pretrained model, and spares looking for one."""
        self.description = description
        base = files.get("base") or _find_base(folder, description.base or Base())
        if description.tuned:
            self.policy = Transformer.load_over(base, folder / "policy", device).merge_adapters()
        else:
            self.policy = Transformer(base, None, dropout=False, controls=False).to(device).eval()

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        """A sentence that is empty, or too long for the model's positions, comes back as it is."""
        pieces, decode = self.policy.pieces, self.description.decode
        first = control_ids(controls, pieces.source_size)
        longest = self.policy.max_pieces / max(decode.max_length_ratio, 1) - len(first) - 3
        encoded = {
            place: (ids, stand_ins)
            for place, (ids, stand_ins) in enumerate(map(pieces.encode, sentences))
            if sentences[place].strip() and len(ids) <= longest
        }
        found = search(self.policy, [[*first, *ids] for ids, _ in encoded.values()], decode)
        outputs = list(sentences)
        for (place, (_, stand_ins)), hypothesis in zip(encoded.items(), found, strict=True):
            outputs[place] = pieces.decode(hypothesis.words, stand_ins)
        return outputs


def _find_base(folder: Path, origin: Base) -> Path:
    if (folder / "base").is_dir() or not origin.name:
        return folder / "base"
    remedy = "put FOLDER, as base/, in a copy of the model's folder. Name that copy with --model"
    try:
        return fetch_huggingface(origin.name, origin.revision, remedy)
    except UserError as error:
        raise UserError(
            f"The model in {folder} downloads its base model at first use, but {error}"
        ) from None
