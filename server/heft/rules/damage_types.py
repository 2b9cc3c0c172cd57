"""The keys that a part of a blow has for its types. Any other text there could not be read."""

WEAPON = "weapon"
"""The kind of the weapon part, whatever its types. Every other part's kind is its energy."""

WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
ELEMENTS = ("acid", "cold", "electricity", "fire", "sonic")
ENERGIES = (*ELEMENTS, "force", "negative", "positive", "untyped_energy")

MANNERS = ("nonlethal", "precision", "area")
"""These say how a part is dealt, and leave its kind as it is."""

PHYSICAL_ABILITIES = ("strength", "dexterity", "constitution")
ABILITIES = (*PHYSICAL_ABILITIES, "intelligence", "wisdom", "charisma")
NAMED = frozenset(
    {*ABILITIES, "ability_damage", "ability_drain", "energy_drain", "bleed", "poison", "healing"}
)
"""A part with one of these is only named for the GM, and never comes off hit points."""

MATERIALS = ("silver", "cold_iron", "adamantine")
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
QUALITIES = ("magic", "epic", *MATERIALS, *ALIGNMENTS, "ghost_touch")
"""What a weapon can count as. A sheet with no field for one may give it as a damage type."""

KNOWN = frozenset({*WEAPON_TYPES, *ENERGIES, *MANNERS, *NAMED, *QUALITIES})
