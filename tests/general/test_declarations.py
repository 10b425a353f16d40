from decimal import Decimal

import pytest

import tupletable
from tupletable.aggregation.lookup import Directory
from tupletable.authoring import Column, Event, Lookup, Pack, TableSpec
from tupletable.readers.notation import parse_events


class Sale(Event):
    who: str | None
    amount: Decimal | None = None
    item: str | None = None


class Member(Event):
    who: str
    team: str


def run(lines, *columns, key="who", **table):
    """Each line is "text => events"."""
    texts = dict(line.split(" => ") for line in lines)
    pack = Pack(
        name="sales",
        events=[Sale, Member],
        tables=[TableSpec(name="t", key=key, columns=list(columns), **table)],
        patterns=lambda line, text: parse_events(texts[line.text], [Sale, Member]),
    )
    return tupletable.extract("\n".join(texts), pack=pack, model="none", store=":memory:")


def take(how, value="amount", **more):
    return Column(name=how, take=how, of="sale", value=value, **more)


def failures(result):
    return [check.message for check in result.checks if not check.passed]


SALES = [
    "a => sale(Ann, amount=0.10, item=tea)",
    "b => sale(Bo, amount=5, item=jam)",
    "c => sale(ann, amount=0.20, item=Tea)",
    "d => sale(Ann, amount=0.60, item=bun)",
]


@pytest.mark.parametrize(
    ("column", "value", "lines"),
    [
        (take("count", None), 3, "acd"),
        (take("count", None, where="item == 'tea'"), 2, "ac"),
        (take("sum"), Decimal("0.90"), "acd"),
        (take("sum", "amount * 10", where="amount < 0.5"), 3, "ac"),
        (take("mean"), Decimal("0.3"), "acd"),
        (take("median"), Decimal("0.2"), "acd"),
        (take("min"), Decimal("0.1"), "a"),
        (take("max"), Decimal("0.6"), "d"),
        (take("first", "item"), "tea", "a"),
        (take("last", "item"), "bun", "d"),
        (take("distinct", "item"), 2, "ad"),
        (take("list", "item"), "tea, bun", "acd"),
    ],
)
def test_each_take_gives_its_value_and_evidence(column, value, lines):
    result = run(SALES, column)
    assert result.status == "ok"
    assert result.sheets["t"].rows[0] == {"who": "Ann", column.name: value}
    assert "".join(e.line.text for e in result.evidence("t", "Ann", column.name)) == lines


def test_a_formula_cites_the_events_of_its_columns():
    result = run(SALES, Column(name="f", formula="1 / count"), take("count", None))
    assert [row["f"] for row in result.sheets["t"].rows] == [Decimal("0.333333"), 1]
    assert len(result.evidence("t", "Ann", "f")) == 3


def test_rows_by_several_fields_by_none_and_by_event():
    def keys(**table):
        return [
            tuple(row.values()) for row in run(SALES, take("count", None), **table).sheets["t"].rows
        ]

    assert keys(by=["who", "item"]) == [("Ann", 2), ("Bo", 1), ("Ann", 1)]
    assert keys(by=[]) == [("all", 4)]
    assert keys(each=True) == [("Ann", 1), ("Bo", 1), ("ann", 1), ("Ann", 1)]


def test_an_event_without_a_row_is_a_conflict_unless_a_row_is_named_for_it():
    lines = ["a => sale(?)"]
    assert failures(run(lines, take("count", None))) == ["sale has no who: line 1"]
    result = run(lines, take("count", None), missing="nobody")
    assert (result.status, result.sheets["t"].rows) == ("ok", [{"who": "nobody", "count": 1}])


def test_a_lookup_matches_loosely_but_never_guesses():
    lines = [
        "a => member(denis oneil jr, Reds); member(Ann Lee, Reds); member(Bo Lee, Blues)",
        "b => sale(Denis O'Neil Jr.); sale(O'Neil); sale(Bo Lee); sale(Annabel Lee)",
        "c => sale(Lee)",
    ]
    lookup = Lookup(field="team", by="who", of="member")
    result = run(lines, take("count", None), key="team", lookup=lookup)
    assert result.sheets["t"].rows == [{"team": "Reds", "count": 3}, {"team": "Blues", "count": 1}]
    assert failures(result) == ["sale has no team listed for 'Lee': line 3"]


def test_first_names_that_only_begin_alike_are_different_people():
    assert Directory([("Maria Lee", "Reds")]).get("Marcus Lee") is None


def test_stated_values_stay_empty_or_conflict():
    lines = ["a => sale(Ann, amount=3)", "b => sale(Ann, amount=3.0); sale(Bo, item=jam)"]
    columns = take("stated"), Column(name="item", take="stated", of="sale", value="item")
    result = run(lines, *columns)
    assert result.status == "ok"
    assert [list(row.values()) for row in result.sheets["t"].rows] == [
        ["Ann", 3, None],
        ["Bo", None, "jam"],
    ]
    result = run([*lines, "c => sale(Ann, amount=4)"], *columns)
    assert result.status == "conflict"
    assert failures(result) == ["stated of Ann is stated as 3 and as 4: lines 1, 3"]


WEIGHTS = ["two kilos => sale(Ann, amount=2)", "just 250 g => sale(Ann, amount=250)"]


def test_units_are_converted_exactly():
    assert run(WEIGHTS, take("sum", unit="kg")).sheets["t"].rows[0]["sum"] == Decimal("2.25")
    heavy = take("count", None, where="amount > 1", unit="kg")
    assert run(WEIGHTS, heavy).sheets["t"].rows[0]["count"] == 1


def test_mixed_units_are_never_added_silently():
    assert "mixes kg and g" in failures(run(WEIGHTS, take("sum")))[0]
    result = run(["$5 => sale(Ann, amount=5)", "€7 => sale(Ann, amount=7)"], take("sum", unit="$"))
    assert result.sheets["t"].rows[0]["sum"] == 5
    assert "€7, which cannot be put in $" in failures(result)[0]


def test_a_scale_word_beside_the_number_counts():
    result = run(["1.2 million => sale(Ann, amount=1.2)"], take("sum"))
    assert result.sheets["t"].rows[0]["sum"] == 1_200_000


def test_a_declared_check_names_its_lines():
    assert failures(run(SALES, take("sum"), checks=["sum < 1"])) == ["Bo: sum is 5: line 2"]
