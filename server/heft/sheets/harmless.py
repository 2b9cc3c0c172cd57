"""Tells an immunity or a weakness that is no kind of damage, and so no reason to ask the GM."""

from heft.sheets.vocabulary import words

# The beginnings of words, so that one entry covers "petrified" and "petrification".
_CONDITIONS = """
    aging bleed blind charm compuls confus curse daze dazzl deaf death disease drain entangl exhaust
    fascinat fatigue fear flank fright grappl insan nause pain paraly petrif poison prone shaken
    sicken sleep slow stagger starv stun suffocat torpor trip wound
"""
_MAGIC = """
    channel detect dismiss dispel divination enchant gaze illusion magic mind miracle morale
    necroman phantasm polymorph possess protection resurrect scry shatter spell suggestion teleport
    wish
"""
_SENSES = "scent sight vision visual"
_SURROUNDINGS = """
    alcohol dark daylight garlic hydrophob moon salt smoke snow sunlight water wind
"""
_NEEDS = "aversion bound dependen emotion faith hunger religio irreligio sensitiv"
_STEMS = tuple(f"{_CONDITIONS} {_MAGIC} {_SENSES} {_SURROUNDINGS} {_NEEDS}".split())
# Whole words only: "light" also begins "lightning".
_WORDS = frozenset({"light", "sun", "sr"})
# With one of these, a phrase may be about damage whatever else it says.
_OF_DAMAGE = frozenset({"damage", "energy", "blade", "blades", "half", "non", "mundane"})


def is_other_harm(phrase: str) -> bool:
    """Whether it speaks of damage that is not hit points: "damage to physical ability scores"."""
    return not {"ability", "massive"}.isdisjoint(words(phrase))


def is_harmless(phrase: str) -> bool:
    """Whether it names a condition, a kind of magic or the like, and says nothing of damage."""
    found = words(phrase)
    known = any(word in _WORDS or word.startswith(_STEMS) for word in found)
    return known and _OF_DAMAGE.isdisjoint(found)
