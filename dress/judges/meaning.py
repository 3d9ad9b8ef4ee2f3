"""`meaning`: how likely it is that an output says nothing that its source does not."""

import json
from pathlib import Path

from dress.config.locations import PACKAGED_JUDGE
from dress.data.fetching import ORIGIN, fetch_huggingface
from dress.data.marks import Encoded
from dress.errors import TooLong, UserError
from dress.extensions import Files, Planner
from dress.metrics.base import Lines, MetricBase, References
from dress.progress import progress
from dress.provenance.checksums import hash_path
from dress.provenance.recipe import Input
from dress.text.tokens import plain_lower_case

_BATCH_SIZE = 8  # on a CPU, more only adds padding


class Meaning(MetricBase):
    """A judge, and as a metric the mean of its scores."""

    title = "Meaning"
    decimals = 3

    def __init__(self, folder: str | None = None) -> None:
        """`folder` is what the `judge` stage made; by default, the one in the package."""
        self.folder = folder or str(PACKAGED_JUDGE)

    def inputs(self, planner: Planner) -> dict[str, Input]:
        tuned = planner.file(self.folder)  # `dress score` gives the path itself
        inputs = {"meaning_tuned": tuned}
        if origin := _origin(tuned if isinstance(tuned, Path) else Path(tuned.path)):
            inputs["meaning_base"] = planner.pretrained(origin["name"], revision=origin["revision"])
        return inputs

    def load(self, files: Files, device: str) -> None:
        """Outside the workflow there are no `files`, and the base is downloaded at first use."""
        from dress.models.entailment import Entailment

        folder = files.get("meaning_tuned") or Path(self.folder).expanduser()
        base = files.get("meaning_base") or folder / "base"
        if not base.is_dir() and (origin := _origin(folder)):
            remedy = f"move FOLDER to {base}"
            base = fetch_huggingface(origin["name"], origin["revision"], remedy)
        self.model = Entailment.load_over(base, folder, device)
        self.max_pieces = self.model.max_pieces
        self.checksum = hash_path(folder / "model.safetensors")[:8]

    def count(self, sources: Lines, outputs: Lines, references: References) -> list[float]:
        return self(sources, outputs)

    def signature(self, sources: Lines, references: References) -> dict[str, str]:
        return {"judge": self.checksum}

    def __call__(self, sources: Lines, outputs: Lines) -> list[float]:
        """A copy scores 1 and an output with no word 0, whatever the model would make of them."""
        sides = (map(plain_lower_case, side) for side in (sources, outputs))
        pairs = list(zip(*sides, strict=True))
        scores = {(source, output): float(source == output) for source, output in pairs}
        encoded = {
            pair: self._encode(*pair)
            for pair, is_copy in scores.items()
            if not is_copy and any(map(str.isalnum, pair[1]))
        }
        sizes = {pair: len(each.ids) for pair, each in encoded.items()}
        limit = self.max_pieces
        if long := [place for place, pair in enumerate(pairs) if sizes.get(pair, 0) > limit]:
            raise TooLong(long, sizes[pairs[long[0]]], limit)

        order = sorted(sizes, key=sizes.__getitem__)
        starts = range(0, len(order), _BATCH_SIZE)
        for start in progress(starts, "meaning", delay=2):
            batch = order[start : start + _BATCH_SIZE]
            scores.update(zip(batch, self._scores([encoded[pair] for pair in batch]), strict=True))
        return [scores[pair] for pair in pairs]

    def _encode(self, source: str, output: str) -> Encoded:
        return self.model.encode(source, output)

    def _scores(self, pairs: list[Encoded]) -> list[float]:
        import torch

        with torch.inference_mode():
            return self.model(*self.model.batch(pairs)).sigmoid().tolist()


def _origin(folder: Path) -> dict[str, str] | None:
    """The base's name and revision on Hugging Face. A judge with none holds its base."""
    if (folder / "base").is_dir():
        return None
    try:
        origin = json.loads((folder / ORIGIN).read_bytes())
        return {"name": origin["name"], "revision": origin["revision"]}
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError(
            f"{folder} is not a judge: it has neither base/ nor a readable {ORIGIN}. "
            "Give a folder such as results/models/judge/meaning."
        ) from None
