"""The ways in which the scorers lowercase and cut a line."""

from functools import lru_cache

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_TOKENIZER = Tokenizer13a()


@lru_cache(maxsize=2**14)  # each metric cuts the same lines
def tokens_13a(line: str) -> list[str]:
    """No rule of 13a looks past a space or cuts a plain word, so most words can skip it."""
    words = line.rstrip().split(" ")
    return " ".join([word if word.isalnum() else _TOKENIZER(word) for word in words]).split()


def easse_tokens(line: str) -> list[str]:
    return tokens_13a(line.lower())


def ascii_lower(line: str) -> str:
    """A-Z only, as the paper's scripts did: É stays É."""
    return line.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
