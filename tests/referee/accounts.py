"""What the cards, the feed and the CSV say happened, read from their words as a person would."""

import csv
import html
import io
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from heft.referee import records
from heft.web.app import create_app
from tests.referee.night import WORLD

PORT = 4338
NOT_LANDED = "(would|will) land|your answer|not been confirmed|left to the GM|Applied by hand"


@dataclass
class Account:
    """One telling of one attack, by creatures' names.

    `least` and `most` bound the damage that it says each took. `drops` and `would_drop` say who
    goes down, and `down` who was down already. `hp` has the hit points before its first hit.
    """

    least: Counter = field(default_factory=Counter)
    most: Counter = field(default_factory=Counter)
    would_land: Counter = field(default_factory=Counter)
    drops: set = field(default_factory=set)
    would_drop: set = field(default_factory=set)
    would_have_dropped: set = field(default_factory=set)
    down: set = field(default_factory=set)
    hp: dict = field(default_factory=dict)
    falls: bool = False
    penalty: int = 0
    words: str = ""

    def add_line(self, target, damage, remarks, health):
        least, most = _landed(damage, remarks)
        self.least[target] += least
        self.most[target] += most
        self.would_land[target] += _number(r"(\d+) would land", remarks) or 0
        self.drops.update(re.findall(r"(\w+) drops\.", remarks))
        self.would_drop.update(re.findall(r"(\w+) would drop\.", remarks))
        self.would_have_dropped.update(re.findall(r"(\w+) would have dropped", remarks))
        self.down.update(re.findall(r"(\w+) is already down", remarks))
        if (before := _number(r"(−?\d+) → −?\d+ hp", health)) is not None:
            self.hp.setdefault(target, before)

    def add_consequences(self, remarks):
        self.falls = bool(re.search(r"[Ff]alls prone\.", remarks))
        self.penalty = _number(r"(−\d+) AC until its next turn\.", remarks) or 0


def _number(pattern, remarks):
    found = re.search(pattern, remarks)
    return int(found[1].replace("−", "-")) if found else None


def _landed(damage, remarks):
    if (still := _number(r"(\d+) is off its hit points", remarks)) is not None:
        return still, still
    if not damage or re.search(f"{NOT_LANDED}|None of it lands", remarks):
        return 0, 0
    if "Not all of it lands" in remarks:
        return 1, damage - 1
    assert _number(r"(\d+) lands", remarks) in (None, damage), remarks
    return damage, damage


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())


def _part(markup, name, tag):
    """The words of the first element with this class."""
    found = re.search(rf'<{tag} class="{name}">(.*?)</{tag}>', markup, re.DOTALL)
    return words(found[1]) if found else ""


def _of_lines(markup, only_target, prefix, target_of):
    account = Account(words=words(re.sub(r"<(button|select|dl)\b.*?</\1>", "", markup, flags=re.S)))
    for line in markup.split(f'<li class="{prefix}line ')[1:]:
        damage = int(_part(line, f"{prefix}damage", "span") or 0)
        account.add_line(
            only_target or target_of(line),
            damage,
            _part(line, f"{prefix}remarks", "ul"),
            words(line),
        )
    account.add_consequences(_part(markup, "heft-consequences", "ul"))
    return account


def of_card(markup):
    target = _part(markup, "heft-who", "span").partition(" → ")[2]

    def named(line):
        return next(iter(re.findall(r"data-heft-creature=[^>]*>(\w+)</strong>", line)), "")

    return _of_lines(markup, target, "heft-", named)


def _of_entry(markup):
    targets = words(re.search(r"<h3>.*?</h3>", markup)[0]).partition(" → ")[2]

    def chip(line):
        return next(iter(re.findall(r'class="chip ">on (\w+)', line)), "")

    return _of_lines(markup, "" if "," in targets else targets, "", chip)


def buttons(card):
    """The change that each button of the GM's card asks for."""
    changes = []
    for piece in card.split('data-heft-action="')[1:]:
        tag = piece.partition(">")[0]
        edit = re.search(r"data-edit='(.*?)'", tag)
        index = _number(r'data-index="(\d+)"', tag) or 0
        changes.append((tag.partition('"')[0], index, json.loads(edit[1]) if edit else {}))
    return [change for change in changes if change[0] != "panel"]


class Onlooker:
    """Looks at one night's attacks in all four places. It never sees a record's own figures."""

    def __init__(self, night):
        self.night = night
        self.panel = create_app(night.referee, PORT).test_client()

    def _get(self, path):
        return self.panel.get(path, base_url=f"http://127.0.0.1:{PORT}").text

    def gm_card(self, key):
        with self.night.referee.reading(WORLD) as world:
            return world.game.gm_card(records.load(world, key))

    def feed(self):
        """Each attack's entry by its key, oldest first."""
        entries, address = {}, f"/w/{WORLD}/feed"
        while address:
            page = self._get(address)
            for article in page.split("<article ")[1:]:
                entries[re.search(r'id="attack-(\w+)"', article)[1]] = _of_entry(f"<{article}")
            address = next(iter(re.findall(r'id="older" href="([^"]+)"', page)), None)
        return dict(reversed(entries.items()))

    def log(self):
        """Each attack's rows of the CSV, oldest first."""
        accounts = []
        for row in csv.DictReader(io.StringIO(self._get(f"/w/{WORLD}/log.csv"))):
            if row["Attack"] == "1":
                accounts.append(Account())
            account, landed = accounts[-1], int(row["Lethal landed"] or 0)
            account.least[row["Target"]] += landed
            account.most[row["Target"]] += landed
            account.falls |= row["Balance"] == "fell"
            account.words += f"{row}\n"
        return accounts

    def accounts(self):
        """By attack and then by teller. The players have a card only once it is shown."""
        found, feed = defaultdict(dict), self.feed()
        for (key, entry), rows in zip(feed.items(), self.log(), strict=True):
            found[key] = {"feed": entry, "CSV": rows, "GM's card": of_card(self.gm_card(key))}
            if (card := self.night.table.cards.get(key)) and not card["held"]:
                found[key]["players' card"] = of_card(card["html"])
        return found
