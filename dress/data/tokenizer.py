"""A pretrained tokeniser without Transformers, whose import takes seconds."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

TOKENIZER = "tokenizer.json"


def save_tokenizer(theirs: Any, folder: Path) -> None:
    """As Transformers has built it, which may differ from the model's own file."""
    tokenizer = Tokenizer.from_str(theirs.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    (folder / TOKENIZER).write_bytes(tokenizer.to_str().encode())


def load_tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_buffer((folder / TOKENIZER).read_bytes())


class PlainTokenizer:
    """The part of a Transformers tokeniser that `Pieces` uses to read a source and spell ids."""

    def __init__(self, folder: Path, pad_token_id: int, eos_token_id: int) -> None:
        self.pad_token_id, self.eos_token_id = pad_token_id, eos_token_id
        self._tokenizer = load_tokenizer(folder)
        self._size = self._tokenizer.get_vocab_size()

    def __len__(self) -> int:
        return self._size

    def __call__(self, text: str, split_special_tokens: bool = False) -> dict[str, list[int]]:
        self._tokenizer.encode_special_tokens = split_special_tokens
        return {"input_ids": self._tokenizer.encode(text).ids}

    def decode(self, ids: list[int], skip_special_tokens: bool, **_: bool) -> str:
        return self._tokenizer.decode(ids, skip_special_tokens)
