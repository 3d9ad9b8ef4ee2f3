"""One trainer, and the five things that it trains."""
