"""The root of Heft's errors, and the refusals that several layers share."""

FAULT = "Heft met a fault of its own, and changed nothing."
"""What the user is told of any exception that is not a HeftError."""


class HeftError(Exception):
    """Something that Heft expects can go wrong. Any other exception is a fault in Heft itself.

    Its text is for the user, and its `code` for the module.
    """

    code = "error"


class Refused(HeftError):
    """A request that Heft will not carry out. Nothing was changed."""

    code = "refused"


class Stale(Refused):
    """The change was made on a view of the attack that is out of date."""

    code = "stale"


class NotFound(Refused):
    """There is no such world, attack or creature."""

    code = "unknown"


class Invalid(Refused):
    """The request has a field or a value that Heft does not know."""

    code = "invalid"


class NotOffered(Refused):
    """The creature, or this user, is not given that choice."""

    code = "not_offered"


class UnreadableRecord(Refused):
    """A stored attack no longer parses. Its row is kept as it is."""

    def __init__(self) -> None:
        super().__init__("Heft can no longer read this attack's record, and has kept it as it is.")
