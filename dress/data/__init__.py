"""Downloads, corpora, alignment, taggers and vocabularies."""
