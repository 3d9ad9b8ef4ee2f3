"""Scoring runs, significance and human ratings."""
