from decimal import Decimal

import pytest

from tupletable.expressions import Expression
from tupletable.packfile.items import by_item, count_in, qualifier
from tupletable.quantities import parse_number, quantities, stated
from tupletable.wording import has_phrase, noun_phrases, number_in, roster_line, singular


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("twenty-one", 21),
        ("two hundred and five", 205),
        ("three thousand four hundred", 3400),
        ("two million three hundred thousand", 2_300_000),
        ("a dozen", 12),
        ("half a dozen", 6),
        ("two and a half", Decimal("2.5")),
        ("6½", Decimal("6.5")),
        ("1,200.50", Decimal("1200.5")),
        ("$1.2 million", 1_200_000),
        ("£3k", 3000),
        ("-4", -4),
        ("a", None),
        ("12 monkeys", None),
        ("9" * 5000, None),
    ],
)
def test_numbers_in_digits_and_words(text, number):
    assert parse_number(text) == number


def test_a_dash_between_numbers_is_no_sign():
    assert [q.value for q in quantities("won 95-88, at -3 degrees")] == [95, 88, -3]


@pytest.mark.parametrize("copied", [1, 30, 90, Decimal("1.5")])
def test_a_compound_measure_is_found_from_any_of_its_forms(copied):
    (found,) = stated(copied, "ran for 1 hour 30 minutes")
    assert (found.value, found.unit.name) == (1.5, "h")


def test_phrases():
    assert has_phrase("Unknown door 7 at gate", "Unknown door ... at")
    assert not has_phrase("unknown door 7 at gate", "Unknown door ... at")
    assert has_phrase("Two FAULTS", "fault")
    assert not has_phrase("by default", "fault")
    assert number_in("12:00 seen 4 times, code 9", "seen N times") == 4
    assert number_in("a 25-foot pole", "N-foot") == 25
    assert number_in("seen 4 cars", "seen N times") is None


def test_singulars_and_rosters():
    assert [singular(w) for w in ("boxes", "berries", "pies", "glass")] == [
        "box",
        "berry",
        "pie",
        "glass",
    ]
    assert roster_line("Reds: Ann Lee, Bo and Cy.") == ("Reds", ["Ann Lee", "Bo", "Cy"])
    assert roster_line("Note: Ann left") is None


@pytest.mark.parametrize(
    "pieces",
    [
        ["Sale 3: two red roses", "and a tulip"],
        ["tea", "and two buns"],
        ["six pens,", "one ruler", "but not a large one"],
        ["an order for five hats, thanks a lot"],
        ["a 2 litre jug"],
        ["three pens", "a ruler"],
        ["two hats each a big one"],
    ],
)
def test_lines_are_cut_into_items(pieces):
    line = " ".join(pieces)
    assert [line[start:end] for start, end in by_item(line)] == pieces


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("3 if n >= 23 else 2", 3),
        ("n * 0.1 + 0.2", Decimal("2.5")),
        ("`a b` / 0", None),
        ("absent + 1", None),
        ("absent > 1", False),
        ("word in ['RED', 'blue'] and not absent", True),
        ("-n", -23),
    ],
)
def test_expressions(source, value):
    assert Expression(source)({"n": 23, "a b": 1, "word": "Red"}) == value


@pytest.mark.parametrize("source", ["open('x')", "n.real", "9 ** 9", "[x for x in n]", "n[0]", "("])
def test_expressions_hold_no_code(source):
    with pytest.raises(ValueError, match=r"not allowed|cannot read"):
        Expression(source)


def test_text_cannot_be_multiplied():
    with pytest.raises(ValueError, match="cannot compute"):
        Expression("'a' * 99999999999")({})


@pytest.mark.parametrize(
    ("line", "read", "count"),
    [("a two liter cola", 2, 1), ("three 2 kg bags", 2, 3), ("2 kg of rice", 2, 2)],
)
def test_a_size_is_no_count(line, read, count):
    assert count_in(line, read) == count


def test_a_name_may_end_in_a_number():
    assert "pixel 8" in noun_phrases("a pixel 8 please")
    assert "send two" not in noun_phrases("send two cables")


@pytest.mark.parametrize(
    ("line", "words"),
    [("two teal cotton shirts", "teal"), ("a sand colour shirt", "sand colour"), ("a shirt", None)],
)
def test_the_word_before_a_noun_is_a_candidate_for_its_attribute(line, words):
    assert qualifier(line, "shirt", "colour") == words
