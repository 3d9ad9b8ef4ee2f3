"""Mistakes that a user can mend. The command line shows these without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """One message that names the file, line or setting, and says what to do."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest right one, or all of them."""
    by_lower_case = {choice.lower(): choice for choice in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    if nearest:
        return f"Did you mean '{by_lower_case[nearest[0]]}'?"
    return f"Choose from: {', '.join(by_lower_case.values())}."
