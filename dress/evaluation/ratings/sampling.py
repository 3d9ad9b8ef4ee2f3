"""Choosing the sentences to rate, and hiding which system wrote each output."""

import logging
import random
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dress.errors import UserError
from dress.evaluation.ratings.study import Item, Study, fingerprint
from dress.text.tokens import detokenize, looks_tokenized, normalize_tokens

# Item names start with these, so that no spreadsheet takes one for a number or a date.
_CONSONANTS = "bcdfghjkmnpqrstvwxz"

log = logging.getLogger(__name__)


class Pair(NamedTuple):
    """All that a rater sees of an item."""

    item: str
    source: str
    output: str


def sample(
    sources: Sequence[str],
    systems: Mapping[str, Sequence[str]],
    sentences: int,
    seed: int,
    lowercase: bool = False,
) -> tuple[Study, list[list[Pair]]]:
    """The key, and the items of each sampled sentence. Both levels are in random order."""
    sources = _readable(sources, lowercase)
    systems = {name: _readable(lines, lowercase) for name, lines in systems.items()}
    _warn_of_telling_case(systems)
    usable = [index for index, source in enumerate(sources) if source]
    if not usable:
        raise UserError("The source file has no sentences to rate.")
    chosen = random.Random(seed).sample(usable, min(sentences, len(usable)))
    texts = [(sources[i], {name: lines[i] for name, lines in systems.items()}) for i in chosen]
    # Seeded with the texts too, so that another export has other item names and another order.
    generator = random.Random(ascii((seed, chosen, texts)))
    prefix = "".join(generator.choices(_CONSONANTS, k=4))
    items: dict[str, Item] = {}
    groups: list[list[Pair]] = []
    for index, (source, outputs) in zip(chosen, texts, strict=True):
        distinct = list(dict.fromkeys(outputs.values()))
        generator.shuffle(distinct)
        groups.append([])
        for output in distinct:
            name = f"{prefix}-{len(items) + 1:03}"
            writers = [system for system in outputs if outputs[system] == output]
            items[name] = Item(line=index + 1, systems=writers, fingerprint=fingerprint(output))
            groups[-1].append(Pair(name, source, output))
    return Study(seed=seed, systems=list(systems), items=items), groups


def _readable(lines: Sequence[str], lowercase: bool) -> list[str]:
    """Spaced punctuation would give a system away, and cost it fluency."""
    if looks_tokenized(lines):
        lines = [detokenize(normalize_tokens(line.split())) for line in lines]
    return [" ".join((line.lower() if lowercase else line).split()) for line in lines]


def _warn_of_telling_case(systems: Mapping[str, Sequence[str]]) -> None:
    # Most lines, not all: a placeholder or UNK has capitals in any case.
    lower = [
        name for name, lines in systems.items() if 2 * sum(map(str.islower, lines)) > len(lines)
    ]
    if 0 < len(lower) < len(systems):
        log.warning(
            "warning: raters can tell %s from the other systems by the lack of capital letters. "
            "Export with --lowercase to show all in one case.",
            ", ".join(lower),
        )
