"""Drawing validation and test data from a corpus that comes without them."""

from collections.abc import Sequence

from dress.config.corpora import Splitting
from dress.data.overlap import fingerprint
from dress.data.pairs import Pair
from dress.errors import UserError
from dress.provenance.checksums import hash_value


def draw_splits(
    pairs: list[Pair], wanted: Sequence[str], settings: Splitting, label: str
) -> dict[str, list[Pair]]:
    """The `wanted` splits and what is left as train. A document, or else a source, stays whole."""
    groups: dict[str, list[Pair]] = {}
    for pair in pairs:
        groups.setdefault(pair.document or fingerprint(pair.source), []).append(pair)
    if len(groups) <= len(wanted):
        raise UserError(
            f"The corpus '{label}' has {len(groups)} usable documents or distinct sources, "
            f"too few to split into train and {' and '.join(wanted)}."
        )
    # Ordered by hash, so that the order of the rows does not matter, and a corpus that grows
    # keeps most of its test set.
    waiting = sorted(groups, key=lambda name: hash_value([settings.seed, name]))
    splits: dict[str, list[Pair]] = {}
    for split in reversed(wanted):
        size = min(getattr(settings, split) * len(pairs), settings.max_pairs)
        splits[split] = []
        reserved = len(wanted) - len(splits) + 1
        while len(splits[split]) < size and len(waiting) > reserved:
            splits[split] += groups.pop(waiting.pop())
    return {"train": [pair for group in groups.values() for pair in group], **splits}
