"""What is no English sentence, so that a model could only invent one from it."""

import regex

from dress.inference.framing import frame
from dress.inference.language import is_foreign
from dress.text.function_words import FUNCTION_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VERBS = _words("""
    am is are was were has have had do does did can cannot could shall should will would may might
    must please became began bought brought built came chose drew drove fell felt fought found gave
    got grew held kept knew led left lost made meant met paid ran rose said sang sat saw sent sold
    spent spoke stood taught thought told took went won wrote says lies consists includes contains
    means refers becomes remains requires include depends derives
""")
_SUBJECTS = _words("i you he she it we they there")
_DETERMINERS = _words("a an the this these those your our his her its their my any all each one")
_LINKS = _words("a an the and or but nor of in on at to for from by with as into upon vs de la")
_QUESTION_WORDS = _words("how what why where who when")
_NEVER_LAST = _words("a an the your our their my of")

_WORD = regex.compile(r"\w[\w'’-]*")
_STOPPED = regex.compile(r"""(?r)[.!?…][\s"'”’»)\]*_]*$""")
_NOUN = regex.compile(r"\w{3,}(?:[^s]s|ion|ment|ence|ary|ix|ogy|phy|act|ound)\.")
_CONTRACTION = regex.compile(r"(?:n['’]t|['’](?:re|ve|ll|m|d)|^(?:it|he|she|that|there)['’]s)$")
_FIELD = regex.compile(r"(?i)(?:subject|re|fwd?|from|to|b?cc|date|(?:(?:y?our) )?ref|tel|e-?mail):")
_COURTESY = regex.compile(
    r"""(?ix)
    (?: (?:dear|hi|hello|hey|greetings|good\ (?:morning|afternoon|evening)) (?:\ [\w.'’/&-]+){0,7}
      | all\ the\ best | take\ care | cheers
      | (?:yours\ )? (?:very\ )? (?:sincerely|faithfully|truly|respectfully) (?:\ yours)?
      | (?:with\ )? (?:(?:best|kind|kindest|warm|warmest|many)\ )? (?:regards|wishes|thanks)
      | thank\ you (?:\ very\ much)?
    ) (?: [,.!:]? | ,(?-i:\ \p{Lu}[\w.]*){1,4} )
    """
)
_LONGEST_LABEL = 8  # words; a longer line is taken for a sentence even if no verb shows
_LONGEST_HEADING = 12


def why_not_prose(sentence: str, indentation: str = "") -> str | None:
    """A sentence that only lacks its stop or its capitals is prose."""
    before, text, after = frame(sentence)
    words, is_stopped = _WORD.findall(text), bool(_STOPPED.search(text) or _STOPPED.search(after))
    if not words:
        return "it has no word"
    if len(indentation.expandtabs(4)) >= 4 and not (before or is_stopped or text[0].isupper()):
        return "it looks like code"
    is_courtesy = _COURTESY.fullmatch(text) and not _has_verb(words, plainly=True)
    if is_courtesy or text.lower().rstrip(",.:") == "to whom it may concern":
        return "it is a greeting or a sign-off"
    if "#" in before or _FIELD.match(text) or _is_label(text, words, is_stopped):
        return "it looks like a heading, a label or an address"
    if is_foreign(text):
        return "it is not in English"
    if not is_stopped and text.rpartition(" ")[2] in _NEVER_LAST:
        return "it breaks off"
    return None


def _is_label(text: str, words: list[str], is_stopped: bool) -> bool:
    is_title = not any(word[0].islower() and word not in _LINKS for word in words)
    if is_stopped:
        if len(words) == 1:
            return bool(_NOUN.fullmatch(text))
        return is_title and not text.isupper() and not _has_verb(words, plainly=True)
    if len(words) < 3 or (is_title and not text.isupper()):
        return True
    if len(words) > _LONGEST_HEADING:
        return False
    first, second = words[0].lower(), words[1].lower()
    if first in _QUESTION_WORDS and "," not in text and second not in _VERBS:
        return True  # What you need to know
    return text.isupper() or (len(words) <= _LONGEST_LABEL and not _has_verb(words))


def _has_verb(words: list[str], plainly: bool = False) -> bool:
    """Unless `plainly`, the words around one count as a sign of it too."""
    if any(word in _VERBS or _CONTRACTION.search(word.lower()) for word in words):
        return True
    words = [word.lower() for word in words]
    if plainly or words[0] in _SUBJECTS | {"do", "please", "never", "always"}:
        return not plainly
    for place, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=True)):
        if word in FUNCTION_WORDS or word.endswith("ing"):
            continue
        has_subject = place > 0 and (words[0] in FUNCTION_WORDS or len(words) > 4)
        if following in _DETERMINERS or (word.endswith("ed") and (has_subject or place > 1)):
            return True
        if has_subject and word.endswith("s") and following and words[0] in _DETERMINERS:
            return True
    return False
