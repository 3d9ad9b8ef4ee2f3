"""Settings that say where text comes from and how it is cleaned."""

from dress.config.section import Count, Section, Seed


class Generated(Section):
    train: Count = 6000
    valid: Count = 200
    test: Count = 200
    references: Count = 4
    seed: Seed = 1


class Corpus(Section):
    generated: Generated | None = None


class Newsela(Section):
    path: str | None = None


class Data(Section):
    max_tokens: Count = 80


class Downloads(Section):
    catalog: str | None = None
