"""From a config to a plan, and from trained networks to statistics."""
