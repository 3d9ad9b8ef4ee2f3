"""Mistakes that a user can mend. The command line shows these without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """One message that names the file, line or setting, and says what to do."""


class TooLong(UserError):
    """Pairs that a judge would have to cut. `places` count from 0."""

    def __init__(self, places: list[int], pieces: int, limit: int) -> None:
        others = f" So are {len(places) - 1} more." if places[1:] else ""
        super().__init__(
            f"Line {places[0] + 1} is too long for the judge: its source and output have {pieces} "
            f"word pieces, and the limit is {limit}.{others} Give one sentence to a line."
        )
        self.places = places


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest right one, or all of them."""
    by_lower_case = {choice.lower(): choice for choice in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    if nearest:
        return f"Did you mean '{by_lower_case[nearest[0]]}'?"
    return f"Choose from: {', '.join(by_lower_case.values())}."
