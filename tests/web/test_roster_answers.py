"""The answers that the roster lists, and forgetting one."""

import html
import json
import re

from tests.web.test_panel import WORLD, Night


def test_the_roster_shows_an_answer_as_text_until_the_gm_forgets_it(server):
    night = Night(server)
    enter = f"{WORLD}/roster?subject={night.ogre.uuid}"
    answers = {"bypass:10/<b>Silber's</b>": "silver", "immunity:Feuer": "ignored"}
    night.post(enter, {"choice.answers": json.dumps(answers)})
    page = server.get(f"{WORLD}/roster")
    assert "<b>" not in page
    assert "Silber's</b>" in html.unescape(page)
    assert "Ignore it" in page

    first = re.search(r"name=\"choice.forget\" value='([^']+)'", page)[1]
    night.post(enter, {"choice.forget": html.unescape(first)})
    page = server.get(f"{WORLD}/roster")
    assert "Silber" not in page
    assert "Feuer" in page
