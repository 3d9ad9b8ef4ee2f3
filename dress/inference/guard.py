"""When a sentence is better left as it was typed."""

from collections import Counter
from collections.abc import Sequence

import regex

from dress.errors import UserError
from dress.inference.quotations import unpaired
from dress.metrics.faults import find_faults, negations
from dress.metrics.qualifiers import lost_qualifiers
from dress.text.markers import FOOTNOTE
from dress.text.tokens import BRACKETS, is_verbatim

_REASONS = {
    "name": "has a name that the source lacks",
    "number": "has a number that the source lacks",
    "amount": "changes an amount",
    "negation": "drops or adds a negation",
    "qualifier": "drops a condition, hedge or report",
    "fragment": "cuts a clause off as a sentence",
    "loop": "repeats itself",
}
# Footnote marks, and the links, tags and code of Markdown and HTML in a text that is read as plain.
_MARKUP = regex.compile(
    rf"{FOOTNOTE}|\]\([^()]{{0,2000}}\)|</?[A-Za-z][^<>]{{0,2000}}>|`[^`\s][^`']{{0,200}}`|\*\*"
)
# A later sentence that opens like a dependent clause, and has no comma before a main one.
_FRAGMENT = regex.compile(
    r"[.!?] (Although|As long as|Even (?:if|though)|Except|No matter|Only if|Such as|Unless"
    r"|Whereas) [^,.!?]*(?:[.!?]|$)"
)

Terms = dict[str, regex.Pattern[str]]


def protected_terms(keep: Sequence[str]) -> Terms:
    """Each is found as whole words, in any case."""
    if isinstance(keep, str):
        raise UserError(f"keep takes a list of terms. For one term, give keep=[{keep!r}].")
    terms = {}
    for term in keep:
        if not isinstance(term, str) or not term.strip():
            raise UserError(f"A term to keep should be a word or several, not {term!r}.")
        words = r"\s+".join(map(regex.escape, term.split()))
        words = regex.sub("['’]", "['’]", words)
        terms[term] = regex.compile(rf"(?<!\w){words}(?!\w)", regex.IGNORECASE | regex.FULLCASE)
    return terms


def damage(source: str, output: str, terms: Terms) -> str | None:
    """What the output breaks of that which must survive even with the guard off."""
    for term, pattern in terms.items():
        if pattern.search(source) and not pattern.search(output):
            return f"the model's version loses the protected term '{term}'"
    if lost := Counter(_MARKUP.findall(source)) - Counter(_MARKUP.findall(output)):
        return f"the model's version loses '{next(iter(lost))}'"
    if unpaired(source) != unpaired(output):
        return "the model's version unbalances quotation marks or brackets"
    return None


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
    if is_judged and (qualifier := next(lost_qualifiers(source, output), None)):
        faults["qualifier"] = qualifier
    if is_judged and (fragment := _FRAGMENT.search(" ".join(output))):
        faults["fragment"] = fragment[1]
    reasons = [f"{_REASONS[kind]} ('{words}')" for kind, words in faults.items()]
    return f"the model's version {' and '.join(reasons)}" if reasons else None
