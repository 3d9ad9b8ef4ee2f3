"""What both back ends do with a pretrained policy's bundle: find its base, and feed it text."""

from collections.abc import Callable, Sequence
from pathlib import Path

from dress.config.controls import Values
from dress.config.training import Decode
from dress.data.controls import control_ids
from dress.data.fetching import fetch_huggingface
from dress.data.pieces import Pieces
from dress.errors import UserError
from dress.inference.description import Base


def rewrite_by(
    search: Callable[[list[list[int]]], list[list[int]]],
    sentences: Sequence[str],
    controls: Values | None,
    pieces: Pieces,
    max_pieces: int,
    decode: Decode,
) -> list[str]:
    """A sentence that is empty, or too long for the model's positions, comes back as it is."""
    first = control_ids(controls, pieces.source_size)
    longest = max_pieces / max(decode.max_length_ratio, 1) - len(first) - 3
    encoded = {
        place: (ids, stand_ins)
        for place, (ids, stand_ins) in enumerate(map(pieces.encode, sentences))
        if sentences[place].strip() and len(ids) <= longest
    }
    found = search([[*first, *ids] for ids, _ in encoded.values()])
    outputs = list(sentences)
    for (place, (_, stand_ins)), ids in zip(encoded.items(), found, strict=True):
        outputs[place] = pieces.decode(ids, stand_ins)
    return outputs


def find_base(folder: Path, origin: Base) -> Path:
    if (folder / "base").is_dir() or not origin.name:
        return folder / "base"
    remedy = "put FOLDER, as base/, in a copy of the model's folder. Name that copy with --model"
    try:
        return fetch_huggingface(origin.name, origin.revision, remedy)
    except UserError as error:
        raise UserError(
            f"The model in {folder} downloads its base model at first use, but {error}"
        ) from None
