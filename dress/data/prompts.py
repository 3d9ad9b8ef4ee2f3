"""Text to a causal model's pieces and back, and the prompt that stands around a source."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from dress.config.training import SOURCE
from dress.data.vocabulary import EOS
from dress.text.tokens import detokenize, tokenize

_ANSWER = "{answer}"
_DAY = datetime(2025, 1, 1)  # some templates tell the date, which must not change a result


class Prompted:
    """Ids are the tokeniser's, but for EOS, which ends an answer, and PAD, which is added."""

    def __init__(self, tokenizer: Any, size: int, prompt: str) -> None:
        """`size` is the model's vocabulary, which may be larger than the tokeniser's."""
        self.tokenizer, self.is_chat = tokenizer, bool(tokenizer.chat_template)
        before, after, end = self._in_chat(prompt) if self.is_chat else self._bare(prompt)
        self.theirs = [end, end, *(each for each in range(size) if each != end)]
        self.ours = {their: our for our, their in enumerate(self.theirs)}
        self.source_size = len(self.theirs)
        # A word's piece holds the space before it.
        self._space = " " * before.endswith(" ")
        self.before, self.after = self._ids(before.removesuffix(" ")), self._ids(after)

    def encode(self, source: str) -> list[int]:
        return self._text_ids(self._space + " ".join(source.split()))

    def decode(self, ids: Sequence[int]) -> str:
        theirs = (self.theirs[index] for index in ids if index < self.source_size)
        known = [index for index in theirs if index < len(self.tokenizer)]
        options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
        text = self.tokenizer.decode(known, **options).strip()
        # A model that knows no turns writes on after its answer's line.
        return " ".join((text if self.is_chat else text.partition("\n")[0]).split())

    def encode_pair(self, source: Sequence[str], target: Sequence[str]) -> tuple[list[int], ...]:
        return self.encode(detokenize(source)), self._text_ids(detokenize(target))

    def source_words(self, ids: Sequence[int]) -> list[str]:
        return tokenize(self.decode(ids))

    target_words = source_words

    def _in_chat(self, prompt: str) -> tuple[str, str, int]:
        """The text before a source, the text after it, and the token that ends an answer."""
        turns = [{"role": "user", "content": prompt}, {"role": "assistant", "content": _ANSWER}]
        options = {"tokenize": False, "enable_thinking": False, "strftime_now": _DAY.strftime}
        asked = self.tokenizer.apply_chat_template(turns[:1], add_generation_prompt=True, **options)
        ending = self.tokenizer.apply_chat_template(turns, **options).rpartition(_ANSWER)[2]
        following = self.tokenizer(ending, add_special_tokens=False)["input_ids"]
        marks = [each for each in following if each in self.tokenizer.added_tokens_decoder]
        before, _, after = asked.partition(SOURCE)
        return before, after, marks[0] if marks else self.tokenizer.eos_token_id

    def _bare(self, prompt: str) -> tuple[str, str, int]:
        before, _, after = prompt.partition(SOURCE)
        wants_start = self.tokenizer("a")["input_ids"][0] == self.tokenizer.bos_token_id
        start = self.tokenizer.bos_token if wants_start else ""
        return start + before, f"{after}\n", self.tokenizer.eos_token_id

    def _ids(self, text: str, **options: bool) -> list[int]:
        ids = self.tokenizer(text, add_special_tokens=False, **options)["input_ids"]
        return [self.ours[index] for index in ids]

    def _text_ids(self, text: str) -> list[int]:
        """A literal "<|im_end|>" is text like any other."""
        return [index for index in self._ids(text, split_special_tokens=True) if index != EOS]
