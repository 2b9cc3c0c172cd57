"""Reads a running Heft's panel as text, and sends its forms, with no browser."""

import csv
import io
import re
from collections import defaultdict
from datetime import datetime
from html.parser import HTMLParser
from urllib.parse import urlencode
from urllib.request import Request, urlopen

VOID_TAGS = {"input", "br", "img", "link", "meta", "hr"}


class Page(HTMLParser):
    """`texts` has each element's words by its id, without its controls. `fields` has the name
    and value of each control that a form would send, and `revisions` each attack's by its key."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.revisions = [], {}
        self._open, self._words, self._select = [], defaultdict(list), None
        self.feed(f'<div id="all">{html}</div>')
        self.texts = {name: " ".join(words) for name, words in self._words.items()}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields.append([self._select, given["value"]])
        elif tag == "input" and "name" in given:
            if given.get("type") not in ("radio", "checkbox") or "checked" in given:
                self.fields.append([given["name"], given.get("value", "on")])
        elif tag == "article" and "data-revision" in given:
            self.revisions[given["id"].removeprefix("attack-")] = int(given["data-revision"])
        if tag not in VOID_TAGS:
            self._open.append((tag, given.get("id")))

    def handle_endtag(self, tag):
        if tag not in VOID_TAGS:
            self._open.pop()

    def handle_data(self, data):
        if data.strip() and not any(tag in ("button", "select") for tag, _ in self._open):
            for name in filter(None, (name for _, name in self._open)):
                self._words[name] += data.split()

    def starting(self, prefix):
        named = self.texts.items()
        return {name.removeprefix(prefix): text for name, text in named if name.startswith(prefix)}


def text_of(html):
    return Page(html).texts.get("all", "")


class WorldPanel:
    """One world's pages."""

    def __init__(self, server, world):
        self.server, self.home = server, f"/w/{world}"
        self._csrf = re.search(r'name="csrf-token" content="([^"]+)"', server.get("/setup"))[1]

    def page(self, path):
        return Page(self.server.get(f"{self.home}/{path}"))

    def post(self, path, form=()):
        address = f"{self.server.address}{self.home}/{path}"
        request = Request(address, urlencode(form).encode(), {"X-CSRF-Token": self._csrf})
        urlopen(request, timeout=20).close()

    def rule(self, key, revision, action="edit", **fields):
        self.post(f"attacks/{key}", {"revision": revision, "action": action, **fields})

    def feed(self):
        """Every attack by its key, newest first."""
        attacks, address = {}, f"{self.home}/feed"
        while address:
            html = self.server.get(address)
            page = Page(html)
            statuses = re.findall(r'<span class="status [^"]*">([^<]+)', html)
            for (key, revision), status in zip(page.revisions.items(), statuses, strict=True):
                outcome = page.texts[f"outcome-{key}"]
                attacks[key] = {"revision": revision, "status": status, "outcome": outcome}
            older = re.search(r'id="older" href="([^"]+)"', html)
            address = older and older[1]
        return attacks

    def log(self):
        """The CSV's rows. Times are in seconds, so that they are the same in any time zone."""
        text = self.server.get(f"{self.home}/log.csv").removeprefix("\ufeff")
        rows = csv.DictReader(io.StringIO(text))
        return [row | {"Time": datetime.fromisoformat(row["Time"]).timestamp()} for row in rows]

    def creatures(self):
        """A practice table's creatures: what each one's tile says, and its form."""
        tiles = self.page("table").starting("figure-")
        return {
            one: {"tile": tile, "form": dict(self.page(f"table/creatures/{one}").fields)}
            for one, tile in tiles.items()
        }
