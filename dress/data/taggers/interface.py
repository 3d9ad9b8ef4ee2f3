"""The labels that all taggers share."""

from collections.abc import Iterable, Sequence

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
