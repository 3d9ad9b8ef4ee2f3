"""Complex sentences as lists of parts, each of which knows how a simplifier might treat it."""

from dataclasses import dataclass
from random import Random

from dress.data.generated import words


@dataclass(frozen=True)
class Part:
    complex: str
    simple: tuple[str, ...] = ()
    chance: float = 0.0  # that a reference has one of the simple forms


def same(text: str) -> Part:
    return Part(text)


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
        pick = self.random.choice
        subject, pronoun = self._subject()
        start = self._sometimes(0.25, [dropped(f"{pick(words.OPENERS)},")]) + subject
        start += self._sometimes(0.4, [dropped(self._aside(pronoun))])
        start += self._sometimes(0.2, [dropped(pick(words.HEDGES))])
        # As in real corpora, a sentence that starts plainly is often copied. Likelihood then
        # teaches a model to copy it, and only the reward teaches it not to.
        copy_chance = 0.55 if start == subject else 0.0
        return Sentence([*start, *self._predicate(), *self._ending(pronoun)], copy_chance)

    def _ending(self, pronoun: str) -> list[Part]:
        kind, pick = self.random.random(), self.random.choice
        if kind < 0.3:
            return [Part(", and then", (f". Then {pronoun}",), 0.9), *self._predicate()]
        if kind < 0.5:
            return [Part(", and", (". The",), 1.0), *self._reaction()]
        manner = self._sometimes(0.6, [dropped(pick(words.MANNERS), 0.2)])
        return manner + self._sometimes(0.3, [dropped(f", according to the {pick(words.SOURCES)}")])

    def _subject(self) -> tuple[list[Part], str]:
        kind = self.random.random()
        if kind < 0.15:
            institution = self.random.choice(words.INSTITUTIONS)
            return [same(f"the {self._name(words.PLACE_ENDS)} {institution}")], "it"
        if kind < 0.3:
            return [same("the"), self._word(words.GROUPS)], "they"
        if kind < 0.5:
            return [same("the"), self._word(words.WORKERS)], "they"
        return [same(f"{self._name(words.GIVEN_ENDS)} {self._name(words.FAMILY_ENDS)}")], "they"

    def _aside(self, pronoun: str) -> str:
        event, place = self._word(words.EVENTS).complex, self._name(words.PLACE_ENDS)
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
            action = [self._word(words.TRAVELS), same(f"to {self._name(words.PLACE_ENDS)}")]
        else:
            verbs, things, adjectives = self.random.choice(words.TOPICS)
            adjective = self._sometimes(0.5, [self._word(adjectives)])
            action = [self._word(verbs), same("the"), *adjective, self._word(things)]
        return action + self._sometimes(0.6, self._circumstance())

    def _circumstance(self) -> list[Part]:
        year, count = self.random.randint(1700, 1999), self.random.randint(2, 40)
        return self.random.choice(
            [
                [same(f"in {year}")],
                [same(f"near {self._name(words.PLACE_ENDS)}")],
                [Part("prior to", ("before",), 0.9), same("the"), self._word(words.EVENTS)],
                [Part("following", ("after",), 0.9), same("the"), self._word(words.EVENTS)],
                [same("within"), self._word(words.QUANTITIES), same(f"{count} days")],
            ]
        )

    def _reaction(self) -> list[Part]:
        group, feeling = self._word(words.GROUPS), self._word(words.FEELINGS)
        return [dropped("the", 1.0), group, same("were"), feeling]

    def _word(self, entries: list[str]) -> Part:
        hard, *plain = self.random.choice(entries).split("/")
        return Part(hard, tuple(plain), 0.9 if plain else 0.0)

    def _name(self, ends: list[str]) -> str:
        return "".join(map(self.random.choice, (words.NAME_STARTS, words.NAME_MIDDLES, ends)))

    def _sometimes(self, chance: float, parts: list[Part]) -> list[Part]:
        return parts if self.random.random() < chance else []
