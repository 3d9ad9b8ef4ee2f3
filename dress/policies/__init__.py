"""All that differs between kinds of policy."""
