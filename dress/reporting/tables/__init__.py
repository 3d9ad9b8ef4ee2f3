"""One small model of a table, its renderers, and a module that builds each table."""
