"""From tables, as users save them, to arrays."""
