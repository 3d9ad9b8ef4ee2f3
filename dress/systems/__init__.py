"""Which trainings make a named system."""
