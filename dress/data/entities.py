"""Names and numbers become placeholders such as PERSON@1, and come back after decoding."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dress.data.taggers.interface import Tags
from dress.extensions import Tagger
from dress.text.tokens import is_placeholder, is_verbatim, placeholder

Words = tuple[str, ...]

_MOST_STEPS = 100_000  # the search is exponential at worst, on text that fits in no way


class Anonymized(NamedTuple):
    tokens: list[str]
    entities: dict[str, list[str]]  # by placeholder


def anonymize_sentences(
    sentences: list[list[str]], tagger: Tagger, misc: bool = True
) -> list[Anonymized]:
    """Without `misc`, only what itself reads as a placeholder becomes MISC."""
    tagged = zip(sentences, _tags(sentences, tagger, misc), strict=True)
    return [_Numbering(misc).anonymize(tokens, tags) for tokens, tags in tagged]


def anonymize_pairs(
    sources: list[list[str]], targets: list[list[str]], tagger: Tagger, misc: bool = True
) -> list[tuple[Anonymized, list[str]]]:
    """Each source as `anonymize_sentences` gives it, and its target under the same numbering."""
    pairs = []
    for source, source_tags, target, target_tags in zip(
        sources, _tags(sources, tagger, misc), targets, _tags(targets, tagger, misc), strict=True
    ):
        numbering = _Numbering(misc)
        anonymized = numbering.anonymize(source, source_tags)
        target_tags = _agree_with_source(target, target_tags, anonymized)
        pairs.append((anonymized, numbering.anonymize(target, target_tags).tokens))
    return pairs


def restore(tokens: Sequence[str], entities: Mapping[str, Sequence[str]]) -> list[str]:
    """A placeholder that `entities` lacks is dropped."""
    return [
        word
        for token in tokens
        for word in (entities.get(token, ()) if is_placeholder(token) else (token,))
    ]


def _tags(sentences: list[list[str]], tagger: Tagger, misc: bool) -> list[Tags]:
    tagged = tagger.tag(sentences)
    return tagged if misc else [[None if t == "MISC" else t for t in tags] for tags in tagged]


class _Numbering:
    """Counts from 1 within each type. The same words keep their first placeholder."""

    def __init__(self, misc: bool) -> None:
        self.is_hidden = is_verbatim if misc else is_placeholder
        self.placeholders: dict[Words, str] = {}
        self.counts: Counter[str] = Counter()

    def anonymize(self, tokens: list[str], tags: Tags) -> Anonymized:
        tags = ["MISC" if self.is_hidden(t) else tag for t, tag in zip(tokens, tags, strict=True)]
        result = Anonymized([], {})
        for start, end, tag in spans(tags):
            words = tuple(tokens[start:end])
            if tag is None:
                result.tokens.extend(words)
                continue
            if words not in self.placeholders:
                self.counts[tag] += 1
                self.placeholders[words] = placeholder(tag, self.counts[tag])
            result.tokens.append(self.placeholders[words])
            result.entities[self.placeholders[words]] = list(words)
        return result


def spans(tags: Tags) -> Iterator[tuple[int, int, str | None]]:
    """Start, end and tag of each run of one tag. Every number stands alone."""
    start = 0
    for end in range(1, len(tags) + 1):
        if end == len(tags) or tags[end] != tags[start] or tags[start] == "NUMBER":
            yield start, end, tags[start]
            start = end


def _agree_with_source(target: list[str], tags: Tags, source: Anonymized) -> Tags:
    """Where a tagger judged the same words differently on the two sides, the source decides.

    Otherwise a model would learn to write placeholders that nothing can restore.
    """
    tags = list(tags)
    plain, names = set(source.tokens), list(source.entities.values())
    for start, end, tag in list(spans(tags)):
        if tag and plain.issuperset(target[start:end]) and target[start:end] not in names:
            tags[start:end] = [None] * (end - start)
    for name, words in source.entities.items():
        if plain.issuperset(words):
            continue
        for start in (index for index, token in enumerate(target) if token == words[0]):
            end = start + len(words)
            if target[start:end] == words and not any(tags[start:end]):
                tags[start:end] = [name.partition("@")[0]] * len(words)
    return tags


def recover_entities(anonymized: list[str], original: list[str]) -> dict[str, list[str]] | None:
    """The words behind each placeholder, or None if the two sentences do not line up.

    For the authors' own anonymisation, whose maps are Torch7 files. Where two placeholders are
    neighbours and nothing else shows the border between them, the first takes as few as it can.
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
