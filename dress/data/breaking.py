"""Examples for the judge, made by rule from faithful pairs: each broken in one way, or still sound.

The rules are rough, and now and then break nothing. A rule that finds no place returns None.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from dress.data.contrasts import CONDITIONS, HEDGES, OPPOSITES, REPORTS, UNITS
from dress.text.function_words import FUNCTION_WORDS

Pair = tuple[str, str]

_WORD = re.compile(r"[\w'’-]+|\S")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9]{2}[.?!]) (?=[A-Z])")
_NUMBER_WORDS = "two three four five six seven eight nine ten twelve twenty thirty forty".split()  # noqa: SIM905
_NUMBER = re.compile(rf"\b(?:\d+|{'|'.join(_NUMBER_WORDS)})\b")
_ROLE = re.compile(r"\b(?:[Tt]he|[Yy]our|[Hh]is|[Hh]er|[Ii]ts|[Tt]heir) ([a-z]{3,})(?= (\w+)|[.,])")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_SUBJECT = re.compile(
    r"(?:The|Your|His|Her|Its|Their)(?: [\w-]+){1,2}?"
    r"(?= (?:is|are|was|were|has|have|had|will|would|can|may|must|should|[a-z]{3,}ed)\b)"
)
_ENDINGS = ("ing", "ed", "ly", "s", "")


class Example(NamedTuple):
    source: str
    output: str
    soundness: float  # 1 for a sound output, 0 for a false one
    kind: str


class Breaker:
    def __init__(self, pairs: Sequence[Pair], seed: int) -> None:
        self._pairs, self._random = pairs, random.Random(seed)
        # Words by their neighbour and their ending, so that a wrong word still reads well.
        self._followers: dict[tuple[str, str], list[str]] = defaultdict(list)
        for _, rewrite in pairs:
            words = _WORD.findall(rewrite)
            for before, word in pairwise(words):
                if _is_content(word):
                    self._followers[before.lower(), _ending(word)].append(word)
        self._rules: dict[str, Callable[[str], str | None]] = {
            "condition": lambda text: self._rewritten(text, CONDITIONS),
            "hedge": lambda text: self._rewritten(text, HEDGES),
            "attribution": lambda text: self._rewritten(text, REPORTS),
            "opposite": lambda text: self._swapped(text, OPPOSITES),
            "unit": lambda text: self._swapped(text, UNITS),
            "number": self._number,
            "role": self._role,
            "subject": self._subject,
            "word": self._word,
            "addition": self._addition,
            "scrap": self._scrap,
        }

    def examples(self, count: int) -> Iterator[Example]:
        """The rules take turns. Each broken output comes with a sound one of the same source."""
        made, seen = 0, set()
        while made < count:
            before = made
            for kind in (*self._rules, "opposite", "condition", "hedge"):
                for source, rewrite in self._random.choices(self._pairs, k=200):
                    sound = self._sound(source, rewrite)
                    broken = self._rules[kind](sound)
                    if broken and broken not in (sound, source) and (source, kind) not in seen:
                        seen.add((source, kind))
                        yield Example(source, broken, 0.0, kind)
                        yield Example(source, self._shortened(sound), 1.0, "sound")
                        made += 2
                        break
            if made == before:
                return

    def _sound(self, source: str, rewrite: str) -> str:
        """The rewrite, or the source with only the rewrite's one-for-one changes of a word."""
        if self._random.random() < 0.85:
            return rewrite
        old, new = source.split(), rewrite.split()
        for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
            if tag == "replace" and end - start == last - first == 1:
                words = old[start], new[first]
                if all(map(_is_content, words)) and words[0] not in new and words[1] not in old:
                    old[start] = new[first]
        return " ".join(old)

    def _shortened(self, text: str) -> str:
        """Now and then without a last sentence, unless that may qualify the rest."""
        *first, last = _SENTENCE_END.split(text)
        qualifies = re.search(r"\b(?:if|unless|only|except|but|not|say|says|said)\b", last.lower())
        return " ".join(first) if first and not qualifies and self._random.random() < 0.3 else text

    def _rewritten(self, text: str, rules: Sequence[Pair]) -> str | None:
        found = [(match, by) for pattern, by in rules for match in re.finditer(pattern, text)]
        if not found:
            return None
        match, by = self._random.choice(found)
        return _capitalized(_replaced(text, match.span(), match.expand(by)))

    def _swapped(self, text: str, groups: Sequence[Sequence[str]]) -> str | None:
        padded = f" {' '.join(_WORD.findall(text.lower()))} "
        found = [(word, group) for group in groups for word in group if f" {word} " in padded]
        if not found:
            return None
        # The longer, the rarer: without this, "is" and "and" would take most turns.
        word, group = self._random.choices(found, [len(word) ** 2 for word, _ in found])[0]
        other = self._random.choice([each for each in group if each != word])
        return _capitalized(re.sub(rf"(?i)(?<![\w'-]){word}(?![\w'-])", other, text, count=1))

    def _number(self, text: str) -> str | None:
        found = list(_NUMBER.finditer(text))
        if not found:
            return None
        match = self._random.choice(found)
        others = [each[0] for each in found if each[0] != match[0]]
        if not others or self._random.random() < 0.4:
            steps = (1, 2, 5, 10, 20)
            others = (
                [str(int(match[0]) + n) for n in steps] if match[0].isdigit() else _NUMBER_WORDS
            )
        return _replaced(text, match.span(), self._random.choice(others))

    def _role(self, text: str) -> str | None:
        """Two names, or two nouns, change places."""
        nouns = [
            match.span(1)
            for match in _ROLE.finditer(text)
            if _is_content(match[1]) and (not match[2] or not _is_content(match[2]))
        ]
        for spans in ([match.span() for match in _NAME.finditer(text)], nouns):
            if len(spans) > 1:
                one, two = sorted(self._random.sample(spans, 2))
                if not re.search(r"\b(?:and|or)\b|^, $", text[one[1] : two[0]]):  # not a list
                    moved = _replaced(text, two, text[slice(*one)])
                    return _replaced(moved, one, text[slice(*two)])
        return None

    def _subject(self, text: str) -> str | None:
        """What a later sentence says is said of something from the sentence before."""
        sentences = _SENTENCE_END.split(text)
        place = self._random.randrange(len(sentences))
        if not place or not (subject := _SUBJECT.match(sentences[place])):
            return None
        before, noun = sentences[place - 1], subject[0].split()[-1]
        others = [
            match[0]
            for match in _ROLE.finditer(before)
            if _is_content(match[1]) and not _is_content(match[2] or "")
        ]
        if first := _SUBJECT.match(before):
            others.append(first[0])
            if noun not in before:  # so a pronoun cannot stand for it
                others.append("They" if noun.endswith("s") else "It")
        # A verb that no longer agrees would give the change away.
        alike = (each for each in others if each.endswith(("s", "They")) == noun.endswith("s"))
        if not (others := [each for each in alike if noun not in each]):
            return None
        sentences[place] = _replaced(sentences[place], subject.span(), self._random.choice(others))
        return _capitalized(" ".join(sentences))

    def _word(self, text: str) -> str | None:
        words = list(_WORD.finditer(text))
        found = [
            (word, others)
            for before, word in pairwise(words)
            if _is_content(word[0])
            and len(others := self._followers[before[0].lower(), _ending(word[0])]) > 5
        ]
        if not found:
            return None
        word, others = self._random.choice(found)
        return _replaced(text, word.span(), self._random.choice(others))

    def _addition(self, text: str) -> str | None:
        *first, last = _SENTENCE_END.split(self._random.choice(self._pairs)[1])
        return f"{text} {last}" if first and re.match(r"(?:It|This|They|He|She) ", last) else None

    def _scrap(self, text: str) -> str:
        """Too little to say anything, which an untuned model finds true."""
        words, count = text.split(), self._random.randint(1, 4)
        start = self._random.choice([0, self._random.randrange(len(words))])
        return " ".join(words[start : start + count]).rstrip(",.") + self._random.choice(["", "."])


def _is_content(word: str) -> bool:
    return word.isalpha() and word.islower() and word not in FUNCTION_WORDS


def _ending(word: str) -> str:
    return next(ending for ending in _ENDINGS if word.endswith(ending))


def _replaced(text: str, span: tuple[int, int], by: str) -> str:
    return text[: span[0]] + by + text[span[1] :]


def _capitalized(text: str) -> str:
    return re.sub(r"(?:^|(?<=\w\w[.?!] ))[a-z]", lambda match: match[0].upper(), text)
