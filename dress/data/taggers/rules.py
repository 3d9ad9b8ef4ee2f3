"""A tagger for English that needs no model: runs of capitalised words, typed by cue words."""

from collections.abc import Iterator

from dress.data.taggers.interface import Tags, with_numbers
from dress.text import cues

_BEFORE_A_SENTENCE = frozenset([".", "!", "?", ":", "''", "`"])


class RuleTagger:
    def tag(self, sentences: list[list[str]]) -> list[Tags]:
        return [with_numbers(tokens, _names(tokens)) for tokens in sentences]


def _names(tokens: list[str]) -> Tags:
    tags: Tags = [None] * len(tokens)
    previous_end, previous_type = -2, ""
    for start, end in _capitalized_runs(tokens):
        titled = False
        while start < end and tokens[start] in cues.TITLES:
            start, titled = start + 1, True
        if start == end or (end - start == 1 and tokens[start] in cues.COMMON_ALONE):
            continue
        in_address = previous_type == "LOCATION" and previous_end + 1 == start
        default = "LOCATION" if in_address and tokens[start - 1] in (",", "and") else None
        name_type = _type_by_words(tokens[start:end], titled) or default
        previous_end, previous_type = end, name_type or _type_by_context(tokens, start, end)
        tags[start:end] = [previous_type] * (end - start)
    return tags


def _capitalized_runs(tokens: list[str]) -> Iterator[tuple[int, int]]:
    in_name = [_is_name_word(tokens, index) for index in range(len(tokens))]
    index = 0
    while index < len(tokens):
        start = index
        while index < len(tokens) and in_name[index]:
            index += 1
            gap = _joining_words(tokens, index)
            if index + gap < len(tokens) and in_name[index + gap]:
                index += gap
        if index > start:
            yield start, index
        else:
            index += 1


def _joining_words(tokens: list[str], index: int) -> int:
    """How many small words at `index` may stand inside a name, as in Ludwig van Beethoven."""
    following = tokens[index : index + 2]
    if following[:1] == ["of"] and tokens[index - 1] in cues.TAKES_OF:
        return 2 if following == ["of", "the"] else 1
    if following and following[0] in cues.PARTICLES:
        return 2 if following[-1] in cues.PARTICLES else 1
    return 0


def _is_name_word(tokens: list[str], index: int) -> bool:
    token = tokens[index]
    if not _is_capitalized(token):
        return False
    before = tokens[index - 1] if index else "."
    after = tokens[index + 1] if index + 1 < len(tokens) else "."
    if token in cues.CALENDAR:  # but Theresa May is a name
        is_surname = index > 1 and _is_capitalized(before) and before not in cues.CALENDAR
        return is_surname and not after[:1].isdigit()
    if token == "I":  # a numeral in "Charles I of Spain", but not in "in Oslo I slept"
        is_last = not after.isalpha() or after in ("of", "and", "in", "to")
        return index > 1 and _is_capitalized(before) and is_last
    if before in _BEFORE_A_SENTENCE:
        return _is_opening_name(token, after)
    # Headings are often glued to the sentence that follows them.
    return token not in ("The", "In", "It", "This", "He", "She", "They", "There")


def _is_opening_name(token: str, after: str) -> bool:
    """Any word has a capital at the start of a sentence, so other evidence must decide."""
    if token in cues.PLACES:
        return True
    if token.lower() in cues.OPENERS:
        return False
    if not token[1:].islower():
        return True
    if _is_capitalized(after) and after not in cues.CALENDAR and after != "I":
        return len(token) < 7 or not token.endswith(("ly", "ing", "ed"))
    if len(token) > 5 and token.endswith(cues.ORDINARY_ENDINGS):
        return False
    if token.endswith("s") and not token.endswith(("as", "is", "os", "us", "ss")):
        return after in ("is", "was", "has", "'s")  # else it is likely a plural
    return after in cues.AFTER_SUBJECT or after.endswith("ed")


def _is_capitalized(token: str) -> bool:
    if token.islower():
        return False
    if token[:1].isupper():
        return not token.endswith("$")
    # d'Este, al-Farabi, iPhone
    return token[:1].isalpha() and any(letter.isupper() for letter in token[1:4])


def _type_by_words(name: list[str], titled: bool) -> str | None:
    head = name[name.index("of") - 1] if "of" in name else name[-1]
    for word in (head, name[0]):
        if word in cues.ORGANIZATIONS:
            return "ORGANIZATION"
        if word in cues.THINGS:
            return "MISC"
        if word in cues.PLACES:
            return "LOCATION"
    if "&" in name or not cues.ORGANIZATIONS.isdisjoint(name):
        return "ORGANIZATION"
    return "PERSON" if titled else None


def _type_by_context(tokens: list[str], start: int, end: int) -> str:
    earlier, before = ["", "", *tokens[max(start - 2, 0) : start]][-2:]
    after = tokens[end] if end < len(tokens) else ""
    if end - start == 1 and len(tokens[start]) > 1 and tokens[start].isupper():
        return "ORGANIZATION"
    if before.lower() in cues.BEFORE_PLACE or after in cues.PLACE_NOUNS:
        return "LOCATION"
    if before == "of" and earlier in cues.PLACE_NOUNS:
        return "LOCATION"
    if after == "is" and not cues.PLACE_NOUNS.isdisjoint(tokens[end + 2 : end + 4]):
        return "LOCATION"
    capitals = sum(map(_is_capitalized, tokens[start:end]))
    if before.lower() in ("the", "a", "an", "''") or capitals > 3:
        return "MISC"
    return "PERSON"
