"""Keeping people's text from being taken for a formula when a spreadsheet opens a CSV file."""

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def csv_cell(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would evaluate it. Not for numbers."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky else text
