"""Complex sentences as lists of parts, each of which knows how a simplifier might treat it."""

from dataclasses import dataclass
from random import Random

# Lists of words, with commas between them. "hard/plain/plain" is a word with its substitutes.
# Verbs go with the things and the adjectives of their own topic.
TOPICS = [
    (
        """constructed/built, renovated/repaired, demolished/destroyed, inspected/checked,
        purchased/bought, designed, painted, visited""",
        """residence/house/home, fortress/castle/fort, thoroughfare/road/street,
        auditorium/hall/theatre, bridge, tower, library, school, station, mill, harbour, market""",
        """enormous/huge/big, ancient/old/aged, diminutive/small/tiny, magnificent/grand/fine,
        wooden, narrow""",
    ),
    (
        """composed/wrote, revised/changed, concluded/finished, discovered/found,
        criticised/attacked, translated, printed, read""",
        """narrative/story/tale, periodical/magazine/paper, manuscript/book/text, melody/tune/song,
        poem, letter, report, play, song, guide""",
        """lengthy/long/wordy, renowned/famous/known, humorous/funny/comic, concise/short/brief,
        sad, popular""",
    ),
    (
        """acquired/got, transported/moved, concealed/hid, exhibited/showed, donated/gave,
        retained/kept, sold, cleaned""",
        """vessel/ship/boat, automobile/car/van, apparatus/machine/tool, garment/coat/dress,
        timepiece/clock/watch, wagon, piano, statue, map, lamp""",
        """costly/expensive/dear, peculiar/strange/odd, cumbersome/heavy/bulky, fragile/weak/frail,
        red, new""",
    ),
]

WORKERS = """
    physician/doctor, attorney/lawyer, merchant/trader, instructor/teacher, mariner/sailor,
    author/writer, labourer/worker, farmer, baker, painter, judge, singer, nurse, pilot
"""
GROUPS = """
    inhabitants/people, youngsters/children, spectators/viewers, employees/workers,
    pupils/students, soldiers, travellers, neighbours
"""
FEELINGS = """
    astonished/surprised/amazed, delighted/happy/glad, furious/angry/cross,
    apprehensive/worried/afraid, exhausted/tired/weary, grateful/thankful, proud, calm
"""
EVENTS = """
    conflict/war, famine/hunger, celebration/party, inundation/flood, blaze/fire, storm,
    election, winter, harvest, strike
"""
TRAVELS = "relocated/moved, journeyed/went, returned, sailed, walked, fled/ran"
QUANTITIES = "approximately/about, roughly/about, nearly/almost, only, exactly"
SOURCES = "records, newspapers, historians, archives, witnesses"
OPENERS = "Nevertheless, Subsequently, Furthermore, Incidentally, Consequently, Meanwhile"
HEDGES = "reportedly, eventually, apparently, evidently, ultimately"
MANNERS = """
    with great care, without any help, at short notice, against all advice, at somecost,
    after a long delay, for no clear reason, in some haste
"""

# Names are put together from syllables, so that they belong to nobody.
NAME_STARTS = "Al, Bren, Cor, Dal, Ev, Fen, Gar, Hal, Is, Jor, Kel, Lor, Mar, Nor, Or, Tal"
NAME_MIDDLES = "a, e, i, o, an, el, im, ur"
GIVEN_ENDS = "na, ra, lo, vin, dor, sa"
FAMILY_ENDS = "son, ley, man, ski, berg, ard"
PLACE_ENDS = "ton, ville, mouth, ford, wick, dale"
INSTITUTIONS = "University, Company, Society, Institute, Council"


@dataclass(frozen=True)
class Part:
    complex: str
    simple: tuple[str, ...] = ()
    chance: float = 0.0  # that a reference has one of the simple forms


def dropped(text: str, chance: float = 0.95) -> Part:
    return Part(text, ("",), chance)


@dataclass(frozen=True)
class Sentence:
    parts: list[Part]
    copy_chance: float  # that a reference leaves all of it alone

    @property
    def text(self) -> str:
        return _join([part.complex for part in self.parts])

    def simplified(self, random: Random) -> str:
        """References differ, since each makes its own choices."""
        if random.random() < self.copy_chance:
            return self.text
        return _join(
            [
                random.choice(part.simple) if random.random() < part.chance else part.complex
                for part in self.parts
            ]
        )


def _join(pieces: list[str]) -> str:
    text = " ".join(filter(None, pieces)).replace(" ,", ",").replace(" .", ".")
    return f"{text[0].upper()}{text[1:]}."


class Grammar:
    def __init__(self, random: Random) -> None:
        self.random = random

    def sentence(self) -> Sentence:
        subject, pronoun = self._subject()
        start = self._sometimes(0.25, [dropped(f"{self._pick(OPENERS)},")]) + subject
        start += self._sometimes(0.4, [dropped(self._aside(pronoun))])
        start += self._sometimes(0.2, [dropped(self._pick(HEDGES))])
        # As in real corpora, a sentence that starts plainly is often copied. Likelihood then
        # teaches a model to copy it, and only the reward teaches it not to.
        copy_chance = 0.55 if start == subject else 0.0
        return Sentence([*start, *self._predicate(), *self._ending(pronoun)], copy_chance)

    def _ending(self, pronoun: str) -> list[Part]:
        kind = self.random.random()
        if kind < 0.3:
            return [Part(", and then", (f". Then {pronoun}",), 0.9), *self._predicate()]
        if kind < 0.5:
            return [Part(", and", (". The",), 1.0), *self._reaction()]
        manner = self._sometimes(0.6, [dropped(self._pick(MANNERS), 0.2)])
        return manner + self._sometimes(0.3, [dropped(f", according to the {self._pick(SOURCES)}")])

    def _subject(self) -> tuple[list[Part], str]:
        kind = self.random.random()
        if kind < 0.15:
            institution = self._pick(INSTITUTIONS)
            return [Part(f"the {self._name(PLACE_ENDS)} {institution}")], "it"
        if kind < 0.3:
            return [Part("the"), self._word(GROUPS)], "they"
        if kind < 0.5:
            return [Part("the"), self._word(WORKERS)], "they"
        return [Part(f"{self._name(GIVEN_ENDS)} {self._name(FAMILY_ENDS)}")], "they"

    def _aside(self, pronoun: str) -> str:
        event, place = self._word(EVENTS).complex, self._name(PLACE_ENDS)
        relative = "which" if pronoun == "it" else "who"
        return self.random.choice(
            [
                f", {relative} had survived the {event} ,",
                f", {relative} came from {place} ,",
                f"(well known in {place})",
                f", despite the {event} ,",
            ]
        )

    def _predicate(self) -> list[Part]:
        if self.random.random() < 0.2:
            action = [self._word(TRAVELS), Part(f"to {self._name(PLACE_ENDS)}")]
        else:
            verbs, things, adjectives = self.random.choice(TOPICS)
            adjective = self._sometimes(0.5, [self._word(adjectives)])
            action = [self._word(verbs), Part("the"), *adjective, self._word(things)]
        return action + self._sometimes(0.6, self._circumstance())

    def _circumstance(self) -> list[Part]:
        year, count = self.random.randint(1700, 1999), self.random.randint(2, 40)
        return self.random.choice(
            [
                [Part(f"in {year}")],
                [Part(f"near {self._name(PLACE_ENDS)}")],
                [Part("prior to", ("before",), 0.9), Part("the"), self._word(EVENTS)],
                [Part("following", ("after",), 0.9), Part("the"), self._word(EVENTS)],
                [Part("within"), self._word(QUANTITIES), Part(f"{count} days")],
            ]
        )

    def _reaction(self) -> list[Part]:
        group, feeling = self._word(GROUPS), self._word(FEELINGS)
        return [dropped("the", 1.0), group, Part("were"), feeling]

    def _word(self, entries: str) -> Part:
        hard, *plain = self._pick(entries).split("/")
        return Part(hard, tuple(plain), 0.9 if plain else 0.0)

    def _name(self, ends: str) -> str:
        return "".join(map(self._pick, (NAME_STARTS, NAME_MIDDLES, ends)))

    def _pick(self, entries: str) -> str:
        return self.random.choice(entries.split(",")).strip()

    def _sometimes(self, chance: float, parts: list[Part]) -> list[Part]:
        return parts if self.random.random() < chance else []
