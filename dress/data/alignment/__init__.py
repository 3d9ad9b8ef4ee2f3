"""Pairing the sentences of a complex and a simple document."""
