"""A pretrained policy's bundle at work in CTranslate2, in 8 bits and without PyTorch."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import ctranslate2

from dress.config.controls import Values
from dress.config.locations import PACKAGE
from dress.data.pieces import Pieces
from dress.data.tokenizer import PlainTokenizer
from dress.inference.backends import thread_count
from dress.inference.conversions import converted
from dress.inference.description import Base, Description
from dress.policies.bases import find_base
from dress.policies.seq2seq.bundled import rewrite_by
from dress.policies.seq2seq.to_ctranslate2 import convert_policy
from dress.provenance.checksums import hash_path

_CODE = (
    "policies/seq2seq/to_ctranslate2.py",
    "models/transformer.py",
    "models/tunable.py",
    "models/control_vectors.py",
    "data/tokenizer.py",
)
_BATCH_PIECES = 768  # of a batch's sources, times the beam; each takes 0.25 MB in T5-base


class FastRewriter:
    def __init__(self, folder: Path, description: Description, precision: str = "int8") -> None:
        self.description = description
        place = _converted(folder, description.base or Base(), precision)
        # A batch for each thread: threads that share one wait for each other at every product.
        self._translator = ctranslate2.Translator(
            str(place), compute_type=precision, inter_threads=thread_count(), intra_threads=1
        )
        facts = json.loads((place / "pieces.json").read_bytes())
        self.pieces = Pieces(PlainTokenizer(place, **facts["specials"]), facts["size"])
        self.max_pieces = facts["max_pieces"]

    def rewrite(self, sentences: Sequence[str], controls: Values | None) -> list[str]:
        decode = self.description.decode
        return rewrite_by(self._search, sentences, controls, self.pieces, self.max_pieces, decode)

    def _search(self, sources: list[list[int]]) -> list[list[int]]:
        decode = self.description.decode
        # As in `length_limits`, whose module needs PyTorch.
        limits = [int(decode.max_length_ratio * (len(source) + 1)) + 1 for source in sources]
        start = partial(
            self._translator.translate_batch,
            beam_size=decode.beam_size,
            length_penalty=decode.length_penalty,
            min_decoding_length=0,
            disable_unk=True,  # which is PAD's other name there
            asynchronous=True,
        )
        results: dict[int, ctranslate2.AsyncTranslationResult] = {}
        for batch in _batches([len(source) for source in sources], decode.beam_size):
            tokens = [[*map(str, sources[place])] for place in batch]
            started = start(tokens, max_decoding_length=limits[batch[0]])
            results.update(zip(batch, started, strict=True))
        return [
            [*map(int, results[place].result().hypotheses[0][:limit])]
            for place, limit in enumerate(limits)
        ]


def _batches(lengths: list[int], beam_size: int) -> Iterator[list[int]]:
    """Places of like length, the longest first. A batch has one limit on its outputs' length.

    A greedy output can be cut to its own limit afterwards, but a beam must know that beforehand.
    """
    batch: list[int] = []
    for place in sorted(range(len(lengths)), key=lambda place: -lengths[place]):
        width = lengths[batch[0]] if batch else 0
        is_full = (len(batch) + 1) * width * beam_size > _BATCH_PIECES
        if is_full or (beam_size > 1 and lengths[place] < width):
            yield batch
            batch = []
        batch.append(place)
    if batch:
        yield batch


def _converted(folder: Path, base: Base, precision: str) -> Path:
    """A revision stands for the base's bytes, so that later uses need neither it nor a network."""
    is_pinned = base.name and base.revision and not (folder / "base").is_dir()
    parts = [folder / "policy", *(PACKAGE / name for name in _CODE)]
    parts += [] if is_pinned else [find_base(folder, base)]
    checksums = [hash_path(part) for part in parts if part.exists()]

    def convert(place: Path) -> None:
        convert_policy(find_base(folder, base), folder / "policy", place, precision)

    key = [base.model_dump(), checksums, precision, ctranslate2.__version__]
    return converted("model", key, convert)
