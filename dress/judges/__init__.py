"""Judges: one number from 0 to 1 for a source and an output, with no references."""
