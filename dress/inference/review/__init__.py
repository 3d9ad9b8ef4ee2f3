"""The offline page on which an editor goes through the changes."""
