"""How both back ends feed text to a pretrained encoder-decoder."""

from collections.abc import Callable, Sequence

from dress.config.controls import Values
from dress.config.training import Decode
from dress.data.controls import control_ids
from dress.data.pieces import Pieces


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
