"""The module is type-checked against the server's own effects and answers."""

import re

from heft.games.d20 import adjustments
from heft.protocol import messages, proposals
from heft.sheets import spells
from tests.protocol.declarations import FILE, declarations


def test_the_modules_declarations_are_those_of_the_servers_types():
    assert FILE.read_text("utf-8") == declarations(), "run python -m tests.protocol.declarations"


def test_both_sides_have_one_protocol_number():
    link = (FILE.parent / "gm" / "link.js").read_text("utf-8")
    assert re.search(r"const PROTOCOL = (\d+);", link)[1] == str(messages.PROTOCOL)


def test_the_modules_limits_are_the_servers():
    source = (FILE.parent / "limits.js").read_text("utf-8")
    limits = {name: int(value) for name, value in re.findall(r"(MAX_\w+) = (\d+);", source)}
    servers = vars(messages) | vars(adjustments) | vars(proposals) | vars(spells)
    assert len(limits) == source.count("export const MAX_")
    assert limits == {name: servers[name] for name in limits}
