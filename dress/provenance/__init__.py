"""Stage keys, manifests and the audit trail."""
