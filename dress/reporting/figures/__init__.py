"""The figures, all drawn with matplotlib in one style."""
