"""The authors' own anonymisation. Their maps are Torch7 files; the original text stands in."""

from dress.text.tokens import is_placeholder

_MOST_STEPS = 100_000  # the search is exponential at worst, on text that fits in no way


def recover_entities(anonymized: list[str], original: list[str]) -> dict[str, list[str]] | None:
    """The words behind each placeholder, or None if the two sentences do not line up.

    Where two placeholders are neighbours and nothing else shows the border between them, the
    first takes as few words as it can.
    """
    starts = _possible_starts(anonymized, original)
    pending: list[tuple[int, int, dict[str, list[str]]]] = [(0, 0, {})]
    for _ in range(_MOST_STEPS + len(anonymized)):
        if not pending:
            break
        index, start, entities = pending.pop()
        if start not in starts[index]:
            continue
        if index == len(anonymized):
            return entities
        token = anonymized[index]
        if token in entities:
            end = start + len(entities[token])
            if original[start:end] == entities[token]:
                pending.append((index + 1, end, entities))
        elif is_placeholder(token):
            longest = 1 if token.startswith("NUMBER") else len(original)
            for end in sorted(starts[index + 1], reverse=True):
                if 0 < end - start <= longest:
                    pending.append((index + 1, end, entities | {token: original[start:end]}))
        else:
            pending.append((index + 1, start + 1, entities))
    return None


def _possible_starts(anonymized: list[str], original: list[str]) -> list[set[int]]:
    """For each token, the places in the original from which the rest of the sentence fits."""
    starts = [{len(original)}]
    for token in reversed(anonymized):
        ends = starts[-1] - {0}
        if not is_placeholder(token):
            starts.append({end - 1 for end in ends if original[end - 1] == token})
        elif token.startswith("NUMBER"):
            starts.append({end - 1 for end in ends})
        else:
            starts.append(set(range(max(ends, default=0))))
    return starts[::-1]
