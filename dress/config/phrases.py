"""Settings of PBMT-R, SBMT-SARI and Hybrid."""

from typing import Annotated

from pydantic import Field

from dress.config.section import Count, Section


class Phrases(Section):
    max_words: Annotated[Count, Field(le=7)] = 4
    min_count: Count = 2
    options: Count = 8
    lm_order: Annotated[Count, Field(ge=2, le=6)] = 3
    beam_size: Count = 10
    tuning_pairs: Count = 500
    tuning_rounds: Count = 6
    paraphrases: str | None = "catalog:ppdb-lexical/ppdb-xl.txt"
    complexity: str | None = "catalog:word-complexity/lexicon.tsv"
    ppdb: str | None = None
    parser: str = "en_core_web_sm"
    parsed_pairs: Count = 20_000
