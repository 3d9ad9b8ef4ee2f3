"""The speed benchmark; `make bench` runs it, and docs/speed.md explains it."""
