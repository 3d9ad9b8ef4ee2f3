"""SARI, BLEU, FKGL and edit statistics."""
