"""Choosing how a trained model is used, on validation data."""
