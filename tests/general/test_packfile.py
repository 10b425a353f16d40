from decimal import Decimal
from pathlib import Path

import pytest

import tupletable
from tupletable import Document, FakeModel, Profile, UsageError, load_pack
from tupletable.nodes.segment import cut
from tupletable.packfile import describe, from_yaml, to_yaml
from tupletable.readers.grammar import line_grammar

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "packs").glob("*.yaml"))
PACK = """\
version: 1
name: shop
events:
  sale:
    fields:
      quantity: {type: int, copied: true}
      item: noun
tables:
  - name: items
    key: item
    columns:
      - {name: sold, take: sum, of: sale, value: quantity}
examples:
  - text: two pens
    events: sale(2, pens)
"""


def extract(source, answers):
    model = FakeModel(lambda request: answers[request.messages[-1].content.splitlines()[-1]])
    options = {"model": model, "store": ":memory:", "repair": False}
    return tupletable.extract("\n".join(answers), pack=from_yaml(source), **options), model


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_example_packs_survive_saving(path):
    pack = load_pack(path)
    assert from_yaml(to_yaml(pack)).declared == pack.declared
    assert f"table {pack.tables[0].name}" in describe(pack)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("of: sale", "of: sael", r"line 12: tables\[0\].columns\[0\].of: 'sael' is no event"),
        ("value: quantity", "value: n", r"line 12: .*value: 'n' is no field"),
        ("take: sum", "take: add", r"line 12: .*take: Input should be 'count'"),
        (", value: quantity", "", r"line 12: .*needs 'value'"),
        ("value: quantity", "value: exit()", r"line 12: .*not allowed"),
        ("key: item", "key: thing", r"line 10: tables\[0\].key: 'thing' is no field of sale"),
        ("    key:", "    kye:", r"line 10: tables\[0\].kye: unknown key"),
        ("item: noun", "item: nuon", r"line 7: events.sale.fields.item.type"),
        ("item: noun", "line: noun", r"line 7: .*reserved"),
        ("    fields:", "    always: true\n    fields:", r"line 5: .*needs cues"),
        ("copied: true", "default: many", r"line 6: .*quantity.default"),
        ("sale(2, pens)", "sale(x, pens)", r"line 15: examples\[0\].events: sale.quantity"),
        ("version: 1", "version: 2\nnew: 1", r"line 1: version: .*upgrade"),
        ("version: 1\n", "", "version: this key is required"),
        ("name: shop", "name: shop\nname: b", r"line 3: the key 'name' is given twice"),
        ("name: shop", "name: [shop", r"line \d: expected"),
        ("name: shop", "name: !!python/name:os.getcwd", "line 2: YAML aliases and tags"),
        ("name: shop", "name: &a shop\nguidance: *a", "line 3: YAML aliases and tags"),
        ("name: shop", "name: " + "[" * 5000, "line 2: a pack may nest"),
        ("name: shop", "name: " + "x" * 300_000, "at most 256 kB"),
        (PACK, "", "empty"),
        (PACK, "- a", "a pack is a mapping"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_its_field_and_line(old, new, message, tmp_path):
    path = tmp_path / "shop.yaml"
    path.write_text(PACK.replace(old, new))
    with pytest.raises(UsageError, match=f"shop.yaml.*{message}"):
        load_pack(path)


def test_yes_and_no_stay_words():
    pack = from_yaml(PACK.replace("item: noun", "item: [pens, yes, no, 007, 1.10]"))
    assert pack.declared.events["sale"].fields["item"].choices == [
        "pens",
        "yes",
        "no",
        "007",
        "1.10",
    ]


def test_plurals_join_their_singular():
    answers = {
        "three boxes": "sale(3, boxes)",
        "a box": "sale(1, box)",
        "one lens": "sale(1, lens)",
    }
    result, _ = extract(PACK, answers)
    assert result.sheets["items"].rows == [{"item": "box", "sold": 4}, {"item": "lens", "sold": 1}]


def test_a_number_that_is_not_in_its_line_fails_a_check():
    result, _ = extract(PACK, {"three pens": "sale(4, pens)"})
    assert result.status == "conflict"


def test_cues_spare_calls_and_phrases_are_read_by_code():
    source = PACK.replace("    fields:", "    cues: sold\n    fields:").replace("2, pens", "pens")
    source = source.replace("copied: true", "default: 1, phrase: times N")
    answers = {
        "sold pen times 3": "sale(pen)",
        "sold a pen": "sale(pen)",
        "lost a pen": "sale(pen)",
    }
    result, model = extract(source, answers)
    assert result.sheets["items"].rows == [{"item": "pen", "sold": 4}]
    assert len(model.requests) == 2


def test_each_value_is_confirmed_once():
    source = PACK.replace("item: noun", "item: {type: noun, category: stationery}")
    answers = {
        "a red pen": "sale(1, red pen)",
        "one red pen": "sale(1, red pen)",
        "a cat": "sale(1, cat)",
    }
    verdicts = {"Phrase: red pen": "pen", "Phrase: cat": "none"}
    model = FakeModel(lambda r: (answers | verdicts)[r.messages[-1].content.splitlines()[-1]])
    result = tupletable.extract("\n".join(answers), pack=from_yaml(source), model=model)
    assert result.sheets["items"].rows == [{"item": "pen", "sold": 2}]
    assert len(model.requests) == 5


def test_stated_numbers_follow_pronouns_and_invented_ones_go():
    answers = {
        "Ann Lee had 12 points.": "player(Ann Lee, points=12, assists=7)",
        "She added a steal and four rebounds.": "player(She, rebounds=4, steals=1)",
        "Bo Park sat out.": "player(Bo Park, points=0)",
    }
    result, _ = extract(EXAMPLES[1].read_text(), answers)
    (row,) = result.sheets["Player"].rows
    told = {name: value for name, value in row.items() if value is not None}
    assert told == {"Player": "Ann Lee", "Points": 12, "Total rebounds": 4, "Steals": 1}


def test_code_runs_in_the_sandbox_only(tmp_path):
    mark = tmp_path / "mark"
    result, _ = extract(f"{PACK}code: open({str(mark)!r}, 'w')\n", {"a pen": "sale(1, pen)"})
    assert (result.status, mark.exists()) == ("incomplete", False)
    code = "def tabulate(events):\n    return [{'item': 'x', 'sold': len(events)}]"
    result, _ = extract(
        f'{PACK}code: "{code.replace(chr(10), chr(92) + "n")}"', {"a pen": "sale(1, pen)"}
    )
    assert result.sheets["items"].rows == [{"item": "x", "sold": 1}]


PYTHON = """\
from __future__ import annotations
from decimal import Decimal
from tupletable.authoring import *

class Sale(Event):
    item: str
    price: Decimal

column = Column(name="total", take="sum", of="sale", value="price")
pack = Pack(
    name="shop", events=[Sale], tables=[TableSpec(name="t", key="item", columns=[column])],
    patterns=lambda line, text: [Sale(item="pen", price=line.text)],
)
"""


def test_a_python_pack_file(tmp_path):
    (path := tmp_path / "shop.py").write_text(PYTHON)
    result = tupletable.extract("0.1\n0.2", pack=path, model="none")
    assert result.sheets["t"].rows == [{"item": "pen", "total": Decimal("0.3")}]
    with pytest.raises(UsageError, match="Python code"):
        to_yaml(result.pack)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('take="sum"', 'take="add"', "line 9: Column.take: Input should be"),
        ('of="sale"', 'of="sael"', r"line 10: Pack.tables\[0\].columns\[0\].of: 'sael'"),
        ("[Sale]", "[Sael]", "line 11: NameError"),
        ("class Sale(Event):", "class Sale(Event)", "line 5: expected ':'"),
        ("pack = ", "shop = ", "must define `pack"),
    ],
)
def test_a_mistake_in_python_names_its_field_and_line(old, new, message, tmp_path):
    (path := tmp_path / "shop.py").write_text(PYTHON.replace(old, new))
    with pytest.raises(UsageError, match=message):
        load_pack(path)


@pytest.mark.parametrize(
    ("name", "message"), [("tennis", "choose cricket"), ("a.yaml", "cannot read")]
)
def test_a_missing_pack(name, message):
    with pytest.raises(UsageError, match=message):
        load_pack(name)


def told(result, table):
    return [{k: v for k, v in row.items() if v is not None} for row in result.sheets[table].rows]


def test_the_word_after_a_number_outranks_the_models_field():
    answers = {
        "Ann Lee had 23 points.": "player(Ann Lee, points=23, field_made=23)",
        "Bo Park had a 9 - rebound night.": "player(Bo Park, assists=9)",
        "Cy Dunn: points 8 assists 2.": "player(Cy Dunn, points=8, assists=2)",
        "The Reds made 12 of them.": "team(Reds, field_percent=12)",
        "The Blues shot 41%.": "team(Blues, points=41, field_percent=41)",
    }
    result, _ = extract(EXAMPLES[1].read_text(), answers)
    assert told(result, "Player") == [
        {"Player": "Ann Lee", "Points": 23},
        {"Player": "Bo Park", "Total rebounds": 9},
        {"Player": "Cy Dunn", "Points": 8, "Assists": 2},
    ]
    assert told(result, "Team") == [{"Team": "Blues", "Percentage of field goals": 41}]


def test_the_halves_of_a_name_are_one_subject_only_if_both_stand_alone():
    answers = {
        "The Dover Otters won.": "none",
        "Dover had 90 points.": "team(Dover, points=90)",
        "The Otters had 7 assists.": "team(Otters, assists=7)",
        "Salem had 80 points.": "team(Salem, points=80)",
        "Salem Youth had 3 assists.": "team(Salem Youth, assists=3)",
    }
    result, _ = extract(EXAMPLES[1].read_text(), answers)
    assert [row["Team"] for row in told(result, "Team")] == ["Dover Otters", "Salem", "Salem Youth"]


def test_the_setting_of_a_sentence_is_not_offered_as_its_subject():
    text = cut(Document(text="For Dover, Ann Lee had 12 points."), None)
    grammar = line_grammar(load_pack(EXAMPLES[1]), text.lines[0], text)
    assert '"Ann Lee"' in grammar and "Dover" not in grammar


SURE = PACK.replace(
    "    fields:", "    cues: sold\n    unless: not sold\n    always: true\n    fields:"
)


def test_a_sure_cue_leaves_a_small_model_only_the_fields():
    text = cut(Document(text="sold two pens\nnot sold: two pens"), None)
    sure, barred = (line_grammar(from_yaml(SURE), line, text) for line in text.lines)
    assert '"sale("' in sure and '"none"' not in sure and '"; "' not in sure
    assert '"sale("' not in barred


@pytest.mark.parametrize(
    ("answer", "status"),
    [("sale(2, pens)", "ok"), ("none", "conflict"), ("sale(2, pens); sale(2, pens)", "conflict")],
)
def test_a_sure_cue_needs_exactly_one_event(answer, status):
    result, model = extract(SURE, {"sold two pens": answer, "not sold: one cup": "sale(1, cup)"})
    assert (result.status, len(model.requests)) == (status, 1)


def test_a_counted_item_that_was_passed_over_is_asked_about():
    def answer(request):
        question = request.messages[-1].content
        if "Does it report" in question:
            return "yes" if "pens" in question else "no"
        return "none" if '"none"' in request.grammar else "sale(6, pens)"

    model = FakeModel(answer)
    model.profile = Profile(grammar=True, chunk_lines=1)
    pack = from_yaml(PACK.replace("events:\n", "split: item\nevents:\n", 1))
    result = tupletable.extract("six pens\nfour cats\nthanks", pack=pack, model=model)
    assert result.sheets["items"].rows == [{"item": "pen", "sold": 6}]
    assert sum("Does it report" in r.messages[-1].content for r in model.requests) == 2


def test_a_second_run_confirms_what_it_recalls():
    field = "colour: {type: noun, unknown: true, usual: [red], category: colour of pen}"
    source = PACK.replace("item: noun", field).replace("sale", "pen").replace("2, pens", "2, red")
    source = source.replace("key: item", "key: colour\n    missing: plain")
    model = FakeModel(lambda r: "none" if "Phrase" in r.messages[-1].content else "pen(2, ?)")
    for _ in range(2):
        result = tupletable.extract("two cheap pens", pack=from_yaml(source), model=model)
        assert result.sheets["items"].rows == [{"colour": "plain", "sold": 2}]
    assert result.readings[0].reader == "shapes"
