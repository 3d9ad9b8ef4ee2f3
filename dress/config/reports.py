"""Settings of scoring, tables and figures."""

from dress.config.section import Count, Section, Seed, Whole


class Evaluate(Section):
    resamples: Count = 1000
    seed: Seed = 12345
    easse_check: bool = False


class Examples(Section):
    indices: list[Whole] = []
    count: Count = 2
    seed: Seed = 1


class Report(Section):
    examples: Examples = Examples()
    ratings: dict[str, str] = {}
