"""The `figure` stage."""
