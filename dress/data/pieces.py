"""Ordinary text to a pretrained tokeniser's pieces, and back without loss."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, groupby, product
from string import ascii_lowercase
from typing import Any

from dress.data.vocabulary import EOS, PAD
from dress.text.function_words import FUNCTION_WORDS
from dress.text.tokens import detokenize, tokenize

_UNSPELLABLE = "X"

StandIns = dict[str, str]  # for each word that the tokeniser cannot spell, one that it can


class Pieces:
    """Ids are the tokeniser's, but for swaps that put PAD and EOS where search expects them."""

    def __init__(self, tokenizer: Any, size: int) -> None:
        """`size` is the model's vocabulary, which may be larger than the tokeniser's."""
        self.tokenizer, self.source_size = tokenizer, size
        self.theirs = list(range(size))
        for ours, special in ((PAD, tokenizer.pad_token_id), (EOS, tokenizer.eos_token_id)):
            place = self.theirs.index(special)
            self.theirs[place], self.theirs[ours] = self.theirs[ours], special
        self.ours = {their: our for our, their in enumerate(self.theirs)}
        self._can_spell = cache(self._round_trips)

    def encode(self, text: str) -> tuple[list[int], StandIns]:
        stand_ins = self._stand_ins(text)
        return self._ids(text=self._replaced(text, stand_ins)), stand_ins

    def decode(self, ids: Sequence[int], stand_ins: StandIns) -> str:
        theirs = [self.theirs[index] for index in ids if index < self.source_size]
        text = " ".join(self._text(theirs).split())
        originals = {stand_in: word for word, stand_in in stand_ins.items()}
        # A word may have moved to the start of a sentence.
        originals = {_capital(new): _capital(old) for new, old in originals.items()} | originals
        return _whole(originals).sub(lambda match: originals[match[0]], text) if originals else text

    def encode_pair(self, source: Sequence[str], target: Sequence[str]) -> tuple[list[int], ...]:
        before, after = detokenize(source), detokenize(target)
        stand_ins = self._stand_ins(f"{before} {after}")
        ids = self._ids(text_target=self._replaced(after, stand_ins))
        return self._ids(text=self._replaced(before, stand_ins)), [i for i in ids if i != EOS]

    def source_words(self, ids: Sequence[int]) -> list[str]:
        return tokenize(self.decode(ids, {}))

    target_words = source_words

    def _ids(self, **text: str) -> list[int]:
        # A literal "</s>" is text like any other.
        ids = self.tokenizer(**text, split_special_tokens=True)["input_ids"]
        return [self.ours[index] for index in ids]

    def _text(self, theirs: list[int]) -> str:
        known = [index for index in theirs if index < len(self.tokenizer)]
        options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        return self.tokenizer.decode(known, **options)

    def _round_trips(self, character: str) -> bool:
        word = f"a{character}a"
        return self._text(self.tokenizer(word)["input_ids"]).strip() == word

    def _parts(self, text: str) -> list[str]:
        """Words, and what lies between them. A character that the tokeniser lacks is a letter."""

        def is_in_word(character: str) -> bool:
            return character.isalnum() or character == "_" or not self._can_spell(character)

        return ["".join(run) for _, run in groupby(" ".join(text.split()), is_in_word)]

    def _replaced(self, text: str, stand_ins: StandIns) -> str:
        return "".join(stand_ins.get(part, part) for part in self._parts(text))

    def _stand_ins(self, text: str) -> StandIns:
        parts = self._parts(text)
        # The model may well write a function word of its own accord.
        taken, stand_ins = {*FUNCTION_WORDS, *(part.lower() for part in parts)}, {}

        def is_free(option: str) -> bool:
            return option.lower() not in taken and not _whole([option.lower()]).search(text.lower())

        for word in dict.fromkeys(parts):
            if not all(map(self._can_spell, word)):
                stem = re.sub(f"{_UNSPELLABLE}+", _UNSPELLABLE, "".join(map(self._nearest, word)))
                stem = stem if re.match(r"\w", stem) else _UNSPELLABLE + stem
                stand_ins[word] = next(filter(is_free, (stem + ending for ending in _endings())))
                taken.add(stand_ins[word].lower())
        return stand_ins

    def _nearest(self, character: str) -> str:
        """The letter without its accent, or a plainer mark, so that the model can still read it."""
        if self._can_spell(character):
            return character
        kinds = (
            (part, unicodedata.category(part)) for part in unicodedata.normalize("NFKD", character)
        )
        plain = "".join(
            "-" if kind == "Pd" else part for part, kind in kinds if kind not in ("Mn", "Cf")
        )
        is_usable = re.fullmatch(r"[\w.-]*", plain) and all(map(self._can_spell, plain))
        return plain if is_usable else _UNSPELLABLE


def _endings() -> Iterator[str]:
    for size in count():
        yield from map("".join, product(ascii_lowercase, repeat=size))


def _whole(words: Iterable[str]) -> re.Pattern[str]:
    options = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{options})(?!\w)")


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]
