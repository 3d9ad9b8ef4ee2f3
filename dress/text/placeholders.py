"""Placeholders such as PERSON@1, which stand in for names and numbers."""

import re

ENTITY_TYPES = ("PERSON", "LOCATION", "ORGANIZATION", "MISC", "NUMBER")

_PLACEHOLDER = re.compile(rf"(?:{'|'.join(ENTITY_TYPES)})@[0-9]+")


def placeholder(entity_type: str, index: int) -> str:
    return f"{entity_type}@{index}"


def is_placeholder(token: str) -> bool:
    return _PLACEHOLDER.fullmatch(token) is not None
