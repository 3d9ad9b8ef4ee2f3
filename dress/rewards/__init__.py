"""Simplicity, relevance and fluency."""
