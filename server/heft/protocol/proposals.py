"""A player's request for a ruling, as the lease holder passes it on."""

from typing import Annotated

from pydantic import Field

from heft.protocol.messages import Id, Ids, Key, Row
from heft.sheets.raw import Name, Raw, Unread

MAX_NOTE = 60


class Proposed(Raw):
    """`edit` is what a `Change` would set on the attack at `index`, and `note` says why.

    The lease holder has `user` from Foundry's server, and has looked up the creatures that the user
    `owns`. All the rest is the player's word.
    """

    key: Key
    user: Id
    user_name: Name
    owns: Ids = ()
    index: Row = 0
    edit: Unread
    note: Annotated[str, Field(max_length=MAX_NOTE)] = ""
