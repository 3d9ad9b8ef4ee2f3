"""When a sentence is better left as it was typed."""

from collections import Counter

from dress.metrics.faults import find_faults, negations
from dress.text.tokens import BRACKETS, is_verbatim

_REASONS = {
    "name": "has a name that the source lacks",
    "number": "has a number that the source lacks",
    "amount": "changes an amount",
    "negation": "drops or adds a negation",
    "loop": "repeats itself",
}


def objection(
    source: list[str], output: list[str], check_meaning: bool, is_judged: bool = False
) -> str | None:
    """Why the output will not do. URLs, emoji and other scripts must always survive."""
    if not any(any(map(str.isalnum, token)) for token in output if token not in BRACKETS.values()):
        return "the model wrote no word"
    if lost := Counter(filter(is_verbatim, source)) - Counter(output):
        return f"the model's version loses '{next(iter(lost))}'"
    if not check_meaning:
        return None
    faults = find_faults(source, output)
    if is_judged and len(negations(output)) > len(negations(source)):
        faults.pop("negation", None)  # only a judge can tell that "fails to" is "does not"
    reasons = [f"{_REASONS[kind]} ('{words}')" for kind, words in faults.items()]
    return f"the model's version {' and '.join(reasons)}" if reasons else None
