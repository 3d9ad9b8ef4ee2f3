"""Model folders, and raw text in and out."""
