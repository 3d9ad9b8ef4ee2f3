"""Tokens, placeholders and reading files."""
