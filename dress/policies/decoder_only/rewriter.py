"""A decoder-only model's bundle at work."""

from collections.abc import Sequence
from pathlib import Path

from dress.config.controls import Values
from dress.data.controls import control_ids
from dress.decoding.search import search
from dress.extensions import Files
from dress.inference.description import Base, Description
from dress.models.causal import Causal
from dress.policies.bases import find_base

_BATCH_SIZE = 32  # each row holds the keys and values of its whole prompt


class CausalRewriter:
    def __init__(self, files: Files, folder: Path, description: Description, device: str) -> None:
        """A "base" among `files` is a copy of the pretrained model, and spares looking for one."""
        self.description = description
        base = files.get("base") or find_base(folder, description.base or Base())
        if description.tuned:
            self.policy = Causal.load_over(base, folder / "policy", device).merge_adapters()
        else:
            self.policy = Causal(base, None, False, False, description.prompt).to(device).eval()

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        """A sentence that is empty, or too long for the model's positions, comes back as it is."""
        pieces, decode = self.policy.pieces, self.description.decode
        first = control_ids(controls, pieces.source_size)
        room = self.policy.max_pieces - len(pieces.before) - len(pieces.after)
        longest = room / (1 + decode.max_length_ratio) - 2
        sources = {
            place: [*first, *ids]
            for place, ids in enumerate(map(pieces.encode, sentences))
            if sentences[place].strip() and len(first) + len(ids) <= longest
        }
        found = search(self.policy, list(sources.values()), decode, _BATCH_SIZE)
        outputs = dict(zip(sources, (pieces.decode(each.words) for each in found), strict=True))
        return [outputs.get(place, sentence) for place, sentence in enumerate(sentences)]
