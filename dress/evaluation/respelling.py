"""Other people's tokenised outputs, read as our tokens."""

from dress.text.tokens import BRACKETS, normalize_tokens

_LOWERCASED_BRACKETS = {name.lower(): name for name in BRACKETS.values()}


def split_tokenized(line: str) -> list[str]:
    """Some released outputs were lowercased whole, -LRB- included."""
    return normalize_tokens(_LOWERCASED_BRACKETS.get(token, token) for token in line.split())
