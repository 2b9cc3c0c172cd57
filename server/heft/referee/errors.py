"""Why the referee says no. The text is for the GM, and nothing was changed."""


class Refused(Exception):
    code = "refused"


class Stale(Refused):
    """The change was made on a view of the attack that is out of date."""

    code = "stale"


class Unknown(Refused):
    code = "unknown"
