"""A file to passages of prose, and the same file again from rewritten ones."""
