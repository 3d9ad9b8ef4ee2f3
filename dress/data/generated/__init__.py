"""A corpus made by a grammar, for runs with no data and no network."""
