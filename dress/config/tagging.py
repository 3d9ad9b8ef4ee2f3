"""Settings of entity tagging."""

from typing import Literal

from dress.config.section import Section


class Anonymize(Section):
    tagger: Literal["auto", "stanza", "huggingface", "rules", "none"] = "auto"
    language: str = "en"
    model: str | None = None
    released: bool = False
