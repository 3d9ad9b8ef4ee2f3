"""What to run on a GPU that is at hand only briefly (docs/gpu.md)."""
