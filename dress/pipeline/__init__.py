"""From settings to a graph of artifacts, and the running of one stage."""
