"""A pretrained policy's bundle at work: the weights that were learned, and where the rest are."""

from collections.abc import Sequence
from pathlib import Path

from dress.config.controls import Values
from dress.decoding.search import search
from dress.extensions import Files
from dress.inference.description import Base, Description
from dress.models.transformer import Transformer
from dress.policies.bases import find_base
from dress.policies.seq2seq.bundled import rewrite_by


class Seq2SeqRewriter:
    def __init__(self, files: Files, folder: Path, description: Description, device: str) -> None:
        """A "base" among `files` is a copy of the pretrained model, and spares looking for one."""
        self.description = description
        base = files.get("base") or find_base(folder, description.base or Base())
        if description.tuned:
            self.policy = Transformer.load_over(base, folder / "policy", device).merge_adapters()
        else:
            self.policy = Transformer(base, None, dropout=False, controls=False).to(device).eval()

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        policy, decode = self.policy, self.description.decode
        return rewrite_by(
            self._search, sentences, controls, policy.pieces, policy.max_pieces, decode
        )

    def _search(self, sources: list[list[int]]) -> list[list[int]]:
        return [found.words for found in search(self.policy, sources, self.description.decode)]
