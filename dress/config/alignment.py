"""Settings of sentence alignment."""

from dress.config.section import Section


class Align(Section):
    embeddings: str | None = None
