"""The book's symbols for training keys."""

from bp.engine.settings import Settings

SYMBOLS = {"eta": "η", "alpha": "α", "beta": "β", "mu": "μ", "weight_decay": "λ"}


def rule_keys(settings: Settings) -> list[str]:
    """Such as "α = 0.9". A rule without momentum does not mention it."""
    keys = settings.rule_keys.items()
    return [f"{SYMBOLS.get(key, key)} = {x}" for key, x in keys if (key, x) != ("alpha", 0)]
