"""Settings of sentence alignment."""

from typing import Annotated

from pydantic import Field

from dress.config.section import Section, Share


class Align(Section):
    embeddings: Annotated[str, Field(min_length=1)] | None = None
    threshold: Share = 0.3
    document_similarity: Share = 0.25
