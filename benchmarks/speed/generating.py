"""Sentences a second of a loaded model: ours, unchecked and checked, and by `generate`.

Prints JSON. Its arguments are the model's folder and a file of sentences.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import dress
from dress.inference.description import read_description
from dress.policies.seq2seq.bundled import rewrite_by
from dress.text.reading import read_lines

BATCH_SIZE = 32


def speed(rewrite: Callable[[list[str]], object], sentences: list[str]) -> float:
    rewrite(sentences[:2])
    start = time.perf_counter()
    rewrite(sentences)
    return len(sentences) / (time.perf_counter() - start)


def by_generate(folder: Path) -> Callable[[list[str]], list[str]]:
    """In 32 bits, with the adapters merged, in batches of like length, and with no check."""
    from dress.policies.seq2seq.rewriter import Seq2SeqRewriter
    from dress.policies.seq2seq.to_ctranslate2 import restore_output

    description = read_description(folder)
    policy = Seq2SeqRewriter({}, folder, description, "cpu").policy
    restore_output(policy)
    return partial(
        rewrite_by,
        partial(_generate, policy, description.decode),
        controls=description.controls,
        pieces=policy.pieces,
        max_pieces=policy.max_pieces,
        decode=description.decode,
    )


def _generate(policy: Any, decode: Any, sources: list[list[int]]) -> list[list[int]]:
    from dress.data.vocabulary import PAD
    from dress.decoding.greedy import length_limits
    from dress.models.batch import pad

    order = sorted(range(len(sources)), key=lambda place: len(sources[place]))
    found: dict[int, list[int]] = {}
    for start in range(0, len(order), BATCH_SIZE):
        places = order[start : start + BATCH_SIZE]
        batch = [sources[place] for place in places]
        ids, _ = pad(batch, policy.device)
        outputs = policy.network.generate(
            input_ids=policy._their_ids(ids),
            attention_mask=ids != PAD,
            num_beams=decode.beam_size,
            max_new_tokens=max(length_limits(batch, decode.max_length_ratio)),
        )
        found.update(zip(places, outputs.tolist(), strict=True))
    return [[policy.pieces.ours[each] for each in found[place]] for place in range(len(sources))]


if __name__ == "__main__":
    folder, sentences = Path(sys.argv[1]), read_lines(Path(sys.argv[2]))
    model = dress.load(folder, "cpu")
    speeds = {
        "unchecked": speed(partial(model.simplify, guard=False), sentences),
        "checked": speed(model.simplify, sentences),
        "generate": speed(by_generate(folder), sentences),
    }
    print(json.dumps(speeds))
