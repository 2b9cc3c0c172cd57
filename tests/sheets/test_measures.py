import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heft.sheets.measures import (
    Unreadable,
    feet_per_unit,
    race_factor,
    read_factor,
    read_height,
    read_legs,
    read_material,
    read_size,
    read_weight,
    show_height,
    show_weight,
)

KG = 1 / 0.45359237
CM = 1 / 2.54
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def cases(table):
    return [(text, expected) for expected, texts in table.items() for text in texts]


# fmt: off
WEIGHTS = {
    240: [
        240, 240.0, "240", "240.", "240 lbs.", "240 LBS", "240lb", "240#", "240 Pounds", "240 Ibs",
        " 240\u00a0lb\r\n", "\ufeff240 lb", "２４０ lb", "17 st 2 lb", "17st2", "17 stone, 2 lb",
        "about 240 lb", "~240", "approx. 240 lbs", "c. 240 lb", "240ish", "240+ lb", "240 (lbs)",
        "over 240 lb", "Weight: 240 lb", "240 lb (109 kg)", "240 lb [120 kg]", "240 lb / 109 kg",
        "240 lb (unarmored)", "240-300 lb", "240 – 300 lbs.", "240 to 300 pounds", "240 lb-300 lb",
        "240 ~ 300 lb", "between 240 and 300 lb",
    ],
    200: ["3200 oz", "90.718474 kg", "0.1 tons", "14 st 4 lb", "two hundred pounds"],
    1200: ["1,200 lb", "1 200 lb", "1\u202f200 lb", "1.2k lb", "1,200-1,500 lb"],
    1200.5: ["1,200.5 lb", "1.200,5 lb", "1 200,5 lb"],
    1000: ["half a ton", "½ ton", "1/2 ton", ".5 tons", "1000 lb to 1 ton"],
    3000: ["1½ tons", "1 1/2 tons", "1-1/2 tons", "1,5 tons", "one and a half tons", "3-4k lb"],
    4000: ["2 tons", "two tons", "2-ton", "2 short tons", "2-3 tons"],
    1_200_000: ["1,200,000 lb", "1.200.000 lb"],
    2.5: ["2 lb 8 oz"],
    2500: ["2.5 thousand lb", "2½ thousand lb", "25 hundred lb", "2,5 thousand pounds"],
    2000: ["2-3 thousand lb", "two to three thousand pounds", "2 thousand to 3 thousand lb"],
    600: ["6-7 hundred lb", "600-1.2k lb", "600-700"],
    6: ["6 lb to 700 lb"],
}
METRIC_WEIGHTS = {
    109: ["109 kg", "109KG", "109 kilos", "109 kg (240 lb)", "109-120 kg"],
    82.5: ["82,5 kg", "82.5 kg", "82500 g"],
    1200: ["1,200 kg", "1 200 kg", "1.2 tonnes", "1,2 metric tons"],
}
BAD_WEIGHTS = {
    "is blank": ["", " \u00a0"],
    "not a weight": [
        "Varies by breed", "Trace", "?", "120 + 50", "1,20,0 lb", "1,2000 lb", "1/0 ton", "240²",
        "under 200 lb", "<200", "240 lb (with gear)", "200-250-300", "a ton and a half", "240 lb (",
        "NaN", "lb",
    ],
    "not a unit of weight": ["6 ft", "240 bananas", "2d6", "1e3", "2 long tons", "2 t"],
    "could mean 1.2 or 1200": ["1.200 kg", "1.200 lb", "1.200", "1,200 tons"],
    "two different weights": ["240 lb (50 kg)", "240 lb (250 lb)", "200 lb or 300 lb"],
    "two figures": ["17 st 20 lb", "240 lb 30 kg", "200 50", "200 about 300", "82 kg 5"],
    "low to high": ["250-200 lb"],
    "shorten its first figure": ["6-700 lbs", "15-1600 lb", "1-2,000 lb", "2 to 300"],
    "more than zero": ["0", "0 lb", "-240", "−240 lb", 0, -1, math.nan, math.inf],
    "limit of 100,000,000 lb": ["100000001", "9" * 90, "999999 tons", 1e308],
    "longer than 100 characters": ["1" * 101, "(" * 1_000_000],
}
HEIGHTS = {
    74: [
        74, "74", "74 in", '74"', "6'2\"", "6'2", "6' 2''", "6’2”", "6′2″", "6´2´´", "6'-2\"",
        "6 ft 2 in", "6 ft. 2 in.", "6FT2", "6 feet, 2 inches", "6 ft and 2 inches", "six foot two",
        "6-foot-2", "6'2\" (188 cm)", "about 6'2\" tall", "6'2\"-6'6\"",
    ],
    74.5: ["6'2½\"", "6' 2 1/2\"", "6'2.5\""],
    66: ["5.5 ft", "5½'", "5-1/2 feet", "five and a half feet"],
    60: ["5'0\"", "5'", "5 to 6 feet tall", "5-6 ft", "5'-6'", "5 ft to 6", "152.4 cm", "1.524 m"],
    108: ["3 yards", "9 feet long"],
}
BAD_HEIGHTS = {
    "feet or inches": ["6", "5.9", "5-11", "5 11"],
    "decimal feet or feet and inches": ["5.11 ft", "5.10'"],
    "two figures": ["6'14\"", "6\"2'", "6'2'"],
    "needs a unit": ["1 m 8", "6 ft 1/2"],
    "low to high": ["6-2 ft"],
    "two different heights": ["6'2\" (150 cm)"],
    "not a unit of height": ["240 lb"],
    "not a height": ["tall", "average"],
    "limit of 1,000 ft": ["1001 ft", 12_001],
}
# fmt: on


@pytest.mark.parametrize(("text", "pounds"), cases(WEIGHTS))
def test_weights_read_exactly(text, pounds):
    assert read_weight(text) == pounds


@pytest.mark.parametrize("units", ["imperial", "metric"])
@pytest.mark.parametrize(("text", "kilograms"), cases(METRIC_WEIGHTS))
def test_metric_weights_read_in_any_world(text, kilograms, units):
    assert read_weight(text, units) == pytest.approx(kilograms * KG)


@pytest.mark.parametrize(("text", "inches"), cases(HEIGHTS))
def test_heights_read_exactly(text, inches):
    assert read_height(text) == inches


@pytest.mark.parametrize("text", ["1.88 m", "1,88 m", "1,880 m", "188 cm", "1m88", "1 m 88 cm"])
def test_metric_heights(text):
    assert read_height(text) == pytest.approx(188 * CM)


def test_a_bare_number_is_in_the_worlds_units():
    for text in ("100", 100, "0,1 t"):
        assert read_weight(text, "metric") == pytest.approx(100 * KG)
    for text in ("188", 188, "1,88", 1.88):
        assert read_height(text, "metric") == pytest.approx(188 * CM)
    assert read_weight("240 lb", "metric") == 240
    with pytest.raises(Unreadable, match="metres or centimetres"):
        read_height(15, "metric")


@pytest.mark.parametrize(("text", "cause"), cases(BAD_WEIGHTS), ids=lambda v: repr(v)[:30])
def test_a_doubtful_weight_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read_weight(text)
    assert str(text).strip()[:20] in str(refusal.value)
    assert len(str(refusal.value)) < 150


@pytest.mark.parametrize(("text", "cause"), cases(BAD_HEIGHTS))
def test_a_doubtful_height_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_height(text)


@pytest.mark.parametrize(
    ("reader", "text", "expected"),
    [
        *((read_size, text, "lg") for text in ("Large", "lg", " LARGE ", "Large (long)")),
        (read_size, "Gargantuan", "grg"),
        (read_material, " Iron", "iron"),
        (read_material, "stone", "granite"),
        (read_material, "62.4", "62.4 lb/ft³"),
        (read_material, "1,205 lbs per cu. ft.", "1205 lb/ft³"),
        (read_material, "1000 kg/m³", "62.43 lb/ft³"),
        (read_material, "7,8 g/cm^3", "486.94 lb/ft³"),
        (read_material, "Ash wood", "ash"),
        *((read_factor, text, 1.5) for text in ("1,5", "1.5", "×1.5", "1½", "Halfling")),
        (read_factor, "Half-Orc", 1),
        (read_factor, "human", 1),
        *((read_legs, text, 4) for text in ("4", "Four", "quadruped", "4 legs", "four-legged")),
        *((read_legs, text, 0) for text in ("0", "none", "no legs")),
        *((race_factor, text, 1.77) for text in ("Dwarf", "Hill Dwarf", "dwarf (deep)", "Duergar")),
        *((race_factor, text, 0.75) for text in ("Elf, High", "Drow", "WOOD ELF")),
        *((race_factor, text, 1) for text in ("Half-Orc", "Half Elf", "Elf, Half", "Half‑Orc")),
        *((race_factor, text, 1) for text in (None, "", "Gnome", "Orca", "Selfish Goblin")),
        (race_factor, "Orc", 1.3),
        (race_factor, "Halfling, Lightfoot", 1.5),
        *((feet_per_unit, text, 1) for text in ("ft", "Ft.", "feet", "'")),
        (feet_per_unit, "squares", 5),
        *((feet_per_unit, text, None) for text in ("", "km", "hexes", "x" * 500)),
    ],
)
def test_words(reader, text, expected):
    assert reader(text) == expected


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_size, "big", "not a size.*Large"),
        (read_material, "wood", "not a material.*pine"),
        (read_material, "62 kg", "not a material or a density"),
        (read_material, "2.700 kg/m3", "decimal or thousands"),
        (read_material, "0", "must be from"),
        (read_factor, "dwarf 2", "not a race factor"),
        (read_factor, "half", "not a race factor"),
        (read_factor, "dwarf or elf", "not a race factor"),
        (read_factor, "0", "more than zero"),
        (read_factor, "101", "at most 100"),
        (read_legs, "2.5", "not a number of legs"),
        (read_legs, "-4", "not a number of legs"),
        (read_legs, "1001", "limit"),
    ],
)
def test_bad_words(reader, text, cause):
    with pytest.raises(Unreadable, match=cause):
        reader(text)


def test_metric_squares_are_never_short_of_five_feet():
    for squares in range(1, 200):
        assert squares * 1.5 * feet_per_unit("m") // 5 == squares


PIECES = [*"0123456789 .,/-'\"()~+k½", "000", "lb", "kg", "st", "ft", "in", "m", "ton", " to "]
READERS = (read_weight, read_height, read_size, read_material, read_factor, read_legs)


@seeded
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_result_or_a_refusal(text):
    for reader in READERS:
        try:
            value = reader(text)
        except Unreadable as refusal:
            value = refusal.cause
        assert isinstance(value, str) or 0 <= value <= 100_000_000


@seeded
@given(st.integers(10, 999_999_999), st.integers(1, 119_999))
def test_what_heft_shows_reads_back(tenths_of_pound, tenths_of_inch):
    assert read_weight(show_weight(tenths_of_pound / 10)) == tenths_of_pound / 10
    assert read_height(show_height(tenths_of_inch / 10)) == tenths_of_inch / 10


def spellings(pounds):
    """Ways to write a whole number of hundreds, each as its figure and the word that follows."""
    ways = [(f"{pounds}", ""), (f"{pounds:,}", ""), (f"{pounds // 100}", " hundred")]
    return ways + [(f"{pounds / 1000:g}", word) for word in ("k", " thousand")]


@seeded
@given(st.data(), st.integers(2, 400), st.floats(1.1, 3), st.sampled_from(["-", " – ", " to "]))
def test_a_weight_is_read_as_it_was_meant_or_refused(data, hundreds, spread, dash):
    low, high = 100 * hundreds, 100 * math.ceil(hundreds * spread)
    way = data.draw(st.integers(0, 4))
    (first, word), (second, _) = spellings(low)[way], spellings(high)[way]
    assert read_weight(f"{first}{word} lb") == low
    assert read_weight(f"{first}{word}{dash}{second}{word} lb") == low
    assert read_weight(f"{first}{dash}{second}{word} lb") == low
    for shortened in {low // 100, low // 10}:
        with pytest.raises(Unreadable, match="shorten"):
            read_weight(f"{shortened}{dash}{high} lb")
