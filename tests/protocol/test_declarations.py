"""The module is type-checked against the server's own effects and answers."""

import re

from heft.protocol.messages import PROTOCOL
from tests.protocol.declarations import FILE, declarations


def test_the_modules_declarations_are_those_of_the_servers_types():
    assert FILE.read_text("utf-8") == declarations(), "run python -m tests.protocol.declarations"


def test_both_sides_have_one_protocol_number():
    link = (FILE.parent / "gm" / "link.js").read_text("utf-8")
    assert re.search(r"const PROTOCOL = (\d+);", link)[1] == str(PROTOCOL)
