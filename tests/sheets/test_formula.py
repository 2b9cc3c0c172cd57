import random

import pytest

from heft.rules.dice import Dice
from heft.sheets.formula import Formula, read_formula, weapon_dice
from heft.sheets.measures import Unreadable


@pytest.mark.parametrize(
    ("text", "dice", "flat"),
    [
        ("2d6", [(2, 6)], 0),
        ("2D6", [(2, 6)], 0),
        (" 2 d 6\u00a0", [(2, 6)], 0),
        ("２ｄ６＋１", [(2, 6)], 1),
        ("d8", [(1, 8)], 0),
        ("1d4+1", [(1, 4)], 1),
        ("1d4 − 1", [(1, 4)], -1),
        ("1d4 + -1", [(1, 4)], -1),
        ("1d8 + 1d6", [(1, 8), (1, 6)], 0),
        ("1", [], 1),
        ("0d6", [], 0),
        ("(2d6)", [(2, 6)], 0),
        ("1d6 - (1 + (2 - 5)) + 1", [(1, 6)], 3),
        ("200d1000", [(200, 1000)], 0),
        ("(" * 8 + "d6" + ")" * 8, [(1, 6)], 0),
    ],
)
def test_reads(text, dice, flat):
    assert read_formula(text) == Formula(tuple(Dice(*pair) for pair in dice), flat)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (text, "not plain dice")
            for text in (
                *("", "d", "2d", "()", "1d6+", "1d6 2", "1d8 1d6", "2(1d6)", "(2)d6", "1d6*2"),
                *("2d6x", "2d6kh", "1.5d6", "1d6²", "1d6/1d6", "sizeRoll(1, 8, @size)"),
            )
        ),
        ("1d8-1d4", "subtracts dice"),
        ("-(1d4)", "subtracts dice"),
        ("1d0", "1 to 1,000 sides"),
        ("999999d999999", "1 to 1,000 sides"),
        ("100d6+101d6", "200 dice"),
        ("9" * 150, "10,000"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 9 + "d6" + ")" * 9, "8 deep"),
        ("(1d6", "leaves a bracket open"),
        ("1d6)", "never opened"),
    ],
)
def test_refuses(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_formula(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d4+1", ((Dice(1, 4),), 1)),
        ("1", ((Dice(1, 1),), 0)),
        ("3", ((Dice(3, 1),), 0)),
        ("0", ((), 0)),
    ],
)
def test_weapon_dice(text, expected):
    assert weapon_dice(read_formula(text)) == expected


def test_random_text_is_refused_or_means_what_arithmetic_says():
    rng = random.Random(1)
    pieces = ["1", "2", "12", "d6", "2d8", "+", "+", "-", "(", ")", " ", "*", "x", "."]
    read = 0
    for _ in range(20_000):
        chosen = rng.choices(pieces, k=rng.randint(1, 7))
        text = "".join(chosen)
        try:
            formula = read_formula(text)
        except Unreadable:
            continue
        read += 1
        # With every die at its highest, "2d8" is 2 * 8, which Python can check.
        terms = text.replace(" ", "").replace("d", "*")
        arithmetic = "".join(
            "1*" if mark == "*" and not terms[:index][-1:].isdigit() else mark
            for index, mark in enumerate(terms)
        )
        assert sum(dice.maximum for dice in formula.dice) + formula.flat == eval(arithmetic), text
    assert read > 1000
