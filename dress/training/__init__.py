"""One trainer, likelihood, REINFORCE and checkpoints."""
