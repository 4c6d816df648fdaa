"""`often_omitted`: examinees skip the item, or never reach it."""

from calibrant.engine.estimation.estimate import Finding

FLAG = "often_omitted"

_USUAL = 0.10
_ALPHA = 0.001


def check(answered: int, omitted: int) -> Finding | None:
    """A binomial test of the share omitted against the most that is usual."""
    given = answered + omitted
    if omitted <= _USUAL * given:
        return None
    from scipy.special import bdtrc  # slow to import, and seldom needed

    if bdtrc(omitted - 1, given, _USUAL) > _ALPHA:
        return None
    return Finding(
        FLAG,
        f"{omitted:,} of the {given:,} examinees who were given this item ({omitted / given:.0%}) "
        f"left it unanswered, clearly more than {_USUAL:.0%}.",
    )
