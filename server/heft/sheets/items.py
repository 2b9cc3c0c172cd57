"""Recognises the feats, features and buffs that the rules know, in a world of any language."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Generic, TypeVar

from pydantic import Field, model_validator

from heft.sheets.raw import Name, Raw

KeyT = TypeVar("KeyT")

# The stat block importer files a feature under its line of the stat block.
_HEADING = re.compile(r"^(special quality|special attack|defensive ability|sense|aura):")
_GRADE_LAST = re.compile(r"(.+?)\s*[,(]\s*(greater|improved|mass)\b.*")
# A tag, a choice or a figure after the name: "(Combat)", "[Ex]", "2 (chaotic)", "60ft.".
_DETAIL = re.compile(r"[(\[].*|(?<![a-z])\d.*")


class RawItem(Raw):
    """An item: its name, the id of its compendium entry, and its name before translation."""

    name: Name
    source: Name = ""
    original: Name = ""

    @model_validator(mode="before")
    @classmethod
    def _from_a_bare_name(cls, given: object) -> object:
        """The ledger holds sheets that list their items by name alone."""
        return {"name": given} if isinstance(given, str) else given


Items = Annotated[tuple[RawItem, ...], Field(max_length=500)]


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """The letters that identify an item: "Blind-Fight (Combat)" gives "blindfight".

    A grade that a list puts last comes first: "Invisibility, Greater" is "greaterinvisibility".
    """
    bare = _HEADING.sub("", name.strip().casefold())
    bare = _DETAIL.sub("", _GRADE_LAST.sub(r"\2 \1", bare))
    return "".join(filter(str.isalpha, bare))


class Catalogue(Generic[KeyT]):
    """The items that a reader looks for: for each key, its English names and compendium ids."""

    def __init__(self, *tables: Mapping[KeyT, Iterable[str]]) -> None:
        self._by_source = {
            text: key for table in tables for key, texts in table.items() for text in texts
        }
        self._by_name = {plain_name(text): key for text, key in self._by_source.items()}
        # An id can start with a digit, and then has no plain name.
        self._by_name.pop("", None)

    def find(self, item: RawItem) -> KeyT | None:
        """An item's key: by its compendium source, then its original name, then its name."""
        return (
            self._by_source.get(item.source)
            or self._by_name.get(plain_name(item.original))
            or self._by_name.get(plain_name(item.name))
        )

    def keys_of(self, items: Iterable[RawItem]) -> frozenset[KeyT]:
        return frozenset(key for item in items if (key := self.find(item)))
