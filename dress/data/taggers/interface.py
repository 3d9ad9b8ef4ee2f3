"""The labels that all taggers share, and a tagger from stored settings, without the network."""

from collections.abc import Iterable, Sequence
from typing import Any

from dress.config.extensions import Extension
from dress.extension_loader import fault, load, results
from dress.extensions import Files, Tagger, ours
from dress.text.tokens import ENTITY_TYPES

Tags = list[str | None]

# Labels of CoNLL, OntoNotes and their kin. Dates, amounts and the like are not names.
_TYPES = {
    "PERSON": ("PER", "PERS", "PERSON"),
    "LOCATION": ("LOC", "LOCATION", "GPE", "FAC", "FACILITY"),
    "ORGANIZATION": ("ORG", "ORGANIZATION", "ORGANISATION"),
    "MISC": ("MISC", "NORP", "EVENT", "WORK_OF_ART", "PRODUCT", "LAW", "LANGUAGE"),
}
_TYPE_OF_LABEL = {label: name for name, labels in _TYPES.items() for label in labels}


class NoTagger:
    def tag(self, sentences: list[list[str]]) -> list[Tags]:
        return [[None] * len(tokens) for tokens in sentences]


def entity_type(label: str) -> str | None:
    """The paper's type for a model's label, such as PERSON for B-PER."""
    name = label[2:] if label[1:2] in ("-", "_") else label
    return _TYPE_OF_LABEL.get(name.upper())


def with_numbers(tokens: Sequence[str], names: Iterable[str | None]) -> Tags:
    return [
        name or ("NUMBER" if is_number(token) else None)
        for token, name in zip(tokens, names, strict=True)
    ]


def is_number(token: str) -> bool:
    """The authors' rule: 1990s and 1,000,000 are numbers, but 19th is not."""
    if token.isalpha():
        return False
    digits = sum(character.isdecimal() for character in token)
    others = len(token) - digits
    return digits > 0 and (others <= 1 or others < len(token) / 4)


def load_tagger(
    settings: dict[str, Any], files: Files, device: str, extensions: Iterable[Extension] = ()
) -> Tagger:
    """`extensions` has the user's tagger, if `settings` names one."""
    options = dict(settings)
    name = options.pop("tagger")
    options.pop("misc", None)  # applies to any tagger's tags afterwards
    for each in extensions:
        if each.own and (each.kind, each.name) == ("tagger", name):
            return _Checked(each, load(each, files, device))
    return load(ours("tagger", name, **options), files, device)


class _Checked:
    def __init__(self, extension: Extension, tagger: Tagger) -> None:
        self.extension, self.tagger = extension, tagger

    def tag(self, sentences: list[list[str]]) -> list[Tags]:
        found = results(self.extension, self.tagger.tag, sentences)
        for tokens, tags in zip(sentences, found, strict=True):
            fits = isinstance(tags, list) and len(tags) == len(tokens)
            if not fits or any(tag not in (None, *ENTITY_TYPES) for tag in tags):
                raise fault(
                    self.extension,
                    f"returned {tags} for {tokens}. Each token needs None or one of {ENTITY_TYPES}",
                )
        return found
