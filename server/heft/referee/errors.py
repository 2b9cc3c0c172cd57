"""Why the referee says no. The text is for the GM, and nothing was changed."""


class Refused(Exception):
    code = "refused"


class Stale(Refused):
    """The change was made on a view of the attack that is out of date."""

    code = "stale"


class Unknown(Refused):
    code = "unknown"


class UnreadableRecord(Refused):
    """A stored attack no longer parses. Its row is kept as it is."""

    def __init__(self) -> None:
        super().__init__("Heft can no longer read this attack's record, and has kept it as it is.")
