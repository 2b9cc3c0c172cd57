"""The compendiums' feats, features, buffs and spells, by name, entry id and `uniqueId`."""

from typing import Literal

from heft.rules.situational import Against, BonusType
from heft.rules.traits import Ability
from heft.sheets.items import Catalogue
from heft.sheets.traits import ABILITY_NAMES, BUFF_NAMES, Buff

ABILITIES: Catalogue[Ability] = Catalogue(
    ABILITY_NAMES,
    {
        "all_around_vision": ("Amorphous",),
        "blind_fight": ("xknRcxb5GxfkUpjk",),
        "combat_reflexes": ("rJ7H4RC2xMCzR7gv",),
        "diehard": ("USfPBb4dOnMtdxGu",),
        "improved_precise_shot": ("95y5eGXBqQOSAnvw",),
        "improved_uncanny_dodge": ("zqfV9fiSm54bFpx0", "rg-uid"),
        "natural_invisibility": (
            *("Invisibility", "Greater Invisibility", "Invisible in Light"),
            *("yeDykMsa85nUWtBu", "racial-greaterinvisibility"),
        ),
        "power_attack": ("nRAGvHfsmBVfxPHf",),
        "spirited_charge": ("Ko6ysJc37A0wIsHI",),
        "uncanny_dodge": ("L1TTsJ5fuxBrBqAE", "ucd"),
    },
)
BUFFS: Catalogue[Buff] = Catalogue(
    BUFF_NAMES,
    {
        "blink": ("Blinking", "4gz8BU8W1bkw2drV"),
        "displacement": ("eeThT3mUM3j19IA3",),
        "faerie_fire": ("A64KxXpfqwiQoLVR",),
        "mirror_image": ("dZEggeLzPIDTRf9b",),
        "protection_from_arrows": ("JRFIjYagwuaM9goB",),
        "see_invisibility": ("fFo01EN4eSRi3XAm",),
        "true_seeing": ("4X0WnJ23Ts2tcqgu",),
    },
)
# The system has these conditions only as buffs. Its Invisible does not say which spell it is.
STATUS_BUFFS: Catalogue[str] = Catalogue(
    {
        "cowering": ("Cowering",),
        "dazed": ("Dazed", "QolZatgLzVT3zx2o"),
        "flat-footed": ("Flat-Footed",),
        "invisible": ("Invisible", "cxnplY1Xa6cHm1CA"),
        "nauseated": ("Nauseated", "mhG2Ic8trD6FrQtK"),
        # This one of the two stock buffs of that name ticks no box on the sheet.
        "paralyzed": ("Paralyzed", "geDZzeQxAGDIu9mS"),
        "panicked": (
            *("Panicked", "6tWiK0o4LsGlJ6JL", "cVkDSRk859pIsuOv"),
            *("cdPspPQypYK3SmIJ", "mMxocOZDnOdSKzRC"),
        ),
    }
)
SPELLS: Catalogue[Literal["entropic shield", "magic fang"]] = Catalogue(
    {
        "entropic shield": ("Entropic Shield", "BFjHA6x0DTuypRrS"),
        "magic fang": ("Magic Fang", "Greater Magic Fang", "tuGYtaYYYRSsMpqG", "vfxTHPQ3oPj0uERd"),
    }
)
AttackSpell = Literal["burns_on", "not_just_its_dice", "touch", "undead_only"]
# What a spell's fields leave unsaid. A translated world has no English text to say it either.
ATTACK_SPELLS: Catalogue[AttackSpell] = Catalogue(
    {
        # Its roll is the hit's own damage. That of later rounds is the GM's to apply.
        "burns_on": ("Acid Arrow", "Melf's Acid Arrow", "gHsd4OQuyZLelImO"),
        "not_just_its_dice": (
            *("Energy Ray", "KbFB89rn3GI6zazz"),  # more or less, by the energy chosen
            *("Harm", "t0So1S0tJsnGsX4e"),  # spares the last hit point
            *("Searing Light", "dNR6lD887zrt88nz"),  # other dice for undead and constructs
            *("Slay Living", "R5hHnIhl51uwTdPw"),  # its dice are for a successful save
        ),
        "touch": (
            "Blight",
            *("Inflict Minor Wounds", "Inflict Light Wounds", "Inflict Moderate Wounds"),
            *("Inflict Serious Wounds", "Inflict Critical Wounds"),
        ),
        "undead_only": ("Disrupt Undead", "HuG4m96DjaRKDPCs"),
    }
)
# The boxes of the defence dialog, by what each one's rule says that it counts against.
AC_BOXES: Catalogue[tuple[Against, BonusType]] = Catalogue(
    {
        ("dodged", "dodge"): ("Dodge", "dzNV9lzcgPIDGxaK", "iUSMLPc0rad6lDM8", "racial-pixiedodge"),
        ("switched on", "dodge"): ("Psionic Dodge", "2VfYYvk7MANc54tu"),
        ("opportunity", "dodge"): ("Mobility", "PRXwrcIAS0K8J4X7"),
        ("giant", "dodge"): (
            *("Stand Against Giants", "g5FOWLIIv8bf2ptj", "racial-stand-against-giants"),
        ),
        ("all", "untyped"): ("Foresight - Another", "UpUHQOcICG1TRADG"),
        ("chaotic", "deflection"): (
            *("Protection from Chaos", "W8UqtBWGUrKWb3qa"),
            *("Magic Circle Against Chaos", "Zu8FifcPYVhbRO8L"),
        ),
        ("evil", "deflection"): (
            *("Protection from Evil", "P4oudQODw74kk46L"),
            *("Magic Circle Against Evil", "2G5CL6jMATxftWEu"),
        ),
        ("good", "deflection"): (
            *("Protection from Good", "o87i3GPlTZ6Cp1ii"),
            *("Magic Circle Against Good", "B6OBYaURMHiSLJeY"),
        ),
        ("lawful", "deflection"): (
            *("Protection from Law", "X5gH1s2cYbvPCduZ"),
            *("Magic Circle Against Law", "w8k41CnMH2Punl5q"),
        ),
    }
)
# The system's stock buffs for these spells change no size, or set Small whoever bears them.
SIZE_SPELLS = {
    1: (
        *("Enlarge Person", "cipTSuzN4qCcKl9C"),
        *("Righteous Might", "52X6K8o3Hwvk1oop", "GJdzk5JoB6hN7aBZ"),
        *("Animal Growth", "fVvYc9d4anGIcqXo"),
    ),
    -1: (
        *("Reduce Person", "alq3ovfZNiOWl5IU"),
        *("Reduce Animal", "ZwFUWxnhxiF08ykh"),
    ),
}
