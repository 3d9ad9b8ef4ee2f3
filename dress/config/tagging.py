"""Settings of entity tagging."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from dress.config.section import Section


class Anonymize(Section):
    tagger: str = "auto"
    language: Annotated[str, Field(pattern=r"^[a-z]{2,3}(-[a-z]+)?$")] = "en"
    model: Annotated[str, Field(min_length=1)] | None = None
    released: bool = False
    misc: bool | None = None

    @model_validator(mode="after")
    def _has_a_model(self) -> Self:
        if self.tagger == "huggingface" and self.model is None:
            raise ValueError("needs a model for its tagger, such as `model: dslim/bert-base-NER`")
        return self
