"""What a dependency parse offers to split off or delete, and the sentences that then remain."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dress.data.forms import spell
from dress.systems.phrase_based.casing import STOPS

_OPTIONAL = {"prep", "advcl", "advmod", "amod", "appos", "acl", "relcl", "npadvmod", "conj"}
_SUBJECTS, _AUXILIARIES = ("nsubj", "nsubjpass"), ("aux", "auxpass")
_PAUSES = (",", ";", ":", "--")
_OPEN, _CLOSE = "-LRB-", "-RRB-"
_SIZES = (1, 2, 4, 8)  # a part's size is known only as the number of these that it passes
_LONGEST_SUBJECT = 6


class Part(NamedTuple):
    """`context` is what its probability depends on, the most general first."""

    places: frozenset[int]
    context: tuple[str, ...]
    opening: tuple[int | str, ...] = ()  # as a sentence: the places or words that go before it
    joints: frozenset[int] = frozenset()  # the words that tied it to the rest, and go with it


class Parser:
    def __init__(self, folder: Path) -> None:
        import spacy

        self._pipeline = spacy.load(folder, exclude=["ner", "lemmatizer"])

    def parse(self, sentences: Iterable[Sequence[str]]) -> Iterator[Any]:
        """Each as one tree, over our tokens."""
        from spacy.tokens import Doc

        def unparsed(tokens: Sequence[str]) -> Any:
            starts: list[Any] = [place == 0 for place in range(len(tokens))]
            words = spell(tokens, "bare tokens").split()
            return Doc(self._pipeline.vocab, words, sent_starts=starts)

        return self._pipeline.pipe(map(unparsed, sentences), batch_size=64)


def deletions(tree: Any) -> Iterator[Part]:
    opened = None
    for word in tree:
        if word.text == "(":
            opened = word.i
        elif word.text == ")" and opened is not None:
            yield Part(frozenset(range(opened, word.i + 1)), ("brackets",))
            opened = None
        # An adverb may be a negation, or half of "as well" or "more useful".
        is_bound = word.dep_ == "advmod" and word.head.pos_ not in ("VERB", "AUX")
        if word.dep_ in _OPTIONAL and not is_bound and not _is_needed(word):
            places = _subtree(word)
            size = str(sum(len(places) > each for each in _SIZES))
            edge = "set off" if _is_set_off(tree, places) else "bound"
            own = word.lower_ if word.dep_ in ("prep", "advmod") else word.pos_
            context = word.dep_, edge, size, word.head.pos_, own
            yield Part(places, context, joints=_conjunction(word) | _commas_around(word))


def splits(tree: Any) -> Iterator[Part]:
    for word in tree:
        places, head = _subtree(word), word.head
        length = str(min(len(tree) // 10, 4))
        subject = _child(word, _SUBJECTS)
        if word.dep_ == "conj" and word.pos_ in ("VERB", "AUX") and head.dep_ == "ROOT":
            joints = _conjunction(word)
            kept = [place for place in joints if tree[place].lower_ != "and"]
            is_choice = any(tree[place].lower_ != "but" for place in kept)  # as with "or"
            if is_choice or not (subject or _child(head, _SUBJECTS)):
                continue
            opening = [*kept] if subject else [*kept, *_shared_start(word)]
            context = "conj", "own subject" if subject else "shared subject", length
            yield Part(places, context, tuple(opening), joints)
        elif not _is_set_off(tree, places) or head.pos_ not in ("NOUN", "PROPN"):
            continue
        elif word.dep_ == "relcl" and subject and subject.lower_ in ("who", "which"):
            pronoun = frozenset([subject.i])
            yield Part(
                places - pronoun, ("relcl", length), _name(head), pronoun | _commas_around(word)
            )
        elif word.dep_ == "appos" and _child(word, ("det",)):
            is_past = any(each.dep_ == "ROOT" and each.tag_ == "VBD" for each in tree)
            verb = (("is", "are"), ("was", "were"))[is_past][head.tag_.endswith("S")]
            yield Part(places, ("appos", length), (*_name(head), verb), _commas_around(word))


def sentences_of(tokens: Sequence[str], apart: list[Part], dropped: list[Part]) -> list[list[str]]:
    """The main sentence, then each that is split off. No two of `apart` may overlap."""
    gone = {place for part in dropped for place in part.places | part.joints}
    moved = {place for part in apart for place in part.places | part.joints}
    rows: list[Sequence[int | str]] = [[at for at in range(len(tokens)) if at not in moved]]
    rows += [[*part.opening, *sorted(part.places)] for part in apart if part.places - gone]
    found = [
        _tidied([at if isinstance(at, str) else tokens[at] for at in row if at not in gone])
        for row in rows
    ]
    stop = ["."] if apart or set(tokens[-1:]) & set(STOPS) else []
    ended = [words if words[-1] in STOPS else words + stop for words in found if words]
    return ended or [list(tokens)]


def _tidied(words: list[str]) -> list[str]:
    """Without the commas and brackets that have lost their purpose."""
    if words.count(_OPEN) != words.count(_CLOSE):
        words = [word for word in words if word not in (_OPEN, _CLOSE)]
    kept: list[str] = []
    for word in [*words, "."]:
        while word in (*_PAUSES, *STOPS, _CLOSE) and kept and kept[-1] in _PAUSES:
            kept.pop()
        if word == _CLOSE and kept[-1:] == [_OPEN]:
            kept.pop()
        elif word not in _PAUSES or (kept and kept[-1] != _OPEN):
            kept.append(word)
    return kept[:-1] if any(word[0].isalnum() for word in kept) else []


def _subtree(word: Any) -> frozenset[int]:
    return frozenset(each.i for each in word.subtree)


def _child(word: Any, relations: Sequence[str]) -> Any:
    return next((each for each in word.children if each.dep_ in relations), None)


def _is_needed(word: Any) -> bool:
    """Without it, a verb would have nothing but its subject."""
    others = (each for each in word.head.rights if each != word and not each.is_punct)
    return word.head.pos_ in ("VERB", "AUX") and word.i > word.head.i and not any(others)


def _is_set_off(tree: Any, places: frozenset[int]) -> bool:
    first, after = min(places), max(places) + 1
    return tree[first - 1].text == "," if first else tree[after : after + 1].text == ","


def _conjunction(word: Any) -> frozenset[int]:
    """The "and" or "but" before a conjunct."""
    before = (each for each in word.head.rights if each.dep_ == "cc" and each.i < word.i)
    return frozenset(each.i for each in before if word.dep_ == "conj")


def _commas_around(word: Any) -> frozenset[int]:
    """Those of an apposition or a relative clause in mid-sentence. One may lie inside it."""
    tree, first, last = word.doc, word.left_edge.i, word.right_edge.i
    marks = [first - 1, last + (tree[last].text != ",")]
    is_enclosed = first and marks[1] < len(tree) and all(tree[at].text == "," for at in marks)
    return frozenset(marks if is_enclosed and word.dep_ in ("appos", "relcl") else ())


def _name(noun: Any) -> tuple[int, ...]:
    """A noun with the words before it."""
    return tuple(range(noun.left_edge.i, noun.i + 1))


def _shared_start(verb: Any) -> list[int]:
    """The subject of the verb before, and its auxiliaries if this one cannot stand without."""
    subject = _child(verb.head, _SUBJECTS)
    whole = sorted(_subtree(subject))
    is_bare = verb.tag_ in ("VB", "VBN", "VBG") and not _child(verb, _AUXILIARIES)
    shared = (*_AUXILIARIES, "neg") if is_bare else ()
    helpers = [each.i for each in verb.head.lefts if each.dep_ in shared]
    return [*(whole if len(whole) <= _LONGEST_SUBJECT else _name(subject)), *helpers]
