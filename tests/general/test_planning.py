import re
from decimal import Decimal

import pytest

import tupletable
from tupletable import Extractor, FakeModel
from tupletable.packfile import from_yaml, to_yaml
from tupletable.planning import lessons, request
from tupletable.readers.confirm import VERIFY

ASK = 'For each door, count the forced entries and the "Badge ... refused" notices.'
WORDINGS = [
    "forced entry at {}",
    "Badge 7 refused at {}",
    "lock oiled at {}",
    "badge 9 refused once before at {}",
    "again 3 times: forced entry at {}",
]
LOG = "\n".join(f"10:{n:02} {WORDINGS[n % 5].format(f'D{n % 2}')}" for n in range(20))


def scripted(read, **steps):
    """Answers each of the planner's lessons as given, and everything else with `read(line)`."""
    answers = {
        getattr(lessons, name.upper(), VERIFY).system: answer for name, answer in steps.items()
    }
    answers.setdefault(VERIFY.system, "yes")

    def answer(sent):
        question = sent.messages[-1].content
        found = answers.get(sent.messages[0].content, read)
        return found(question) if callable(found) else found

    return FakeModel(answer)


def read_door(question):
    line = question.splitlines()[-1]
    kind = "forced_entry" if "forced" in line else "badge_refused_notice"
    return f"{kind}({line[-2:]})"


def doors(read=read_door, **steps):
    steps = {
        "tables": "doors | per door | forced entries, badge refused notices",
        "columns": "forced entries: count\nbadge refused notices: count",
        "label": read_door,
    } | steps
    return scripted(read, **steps)


def rows(result, table):
    return [tuple(row.values()) for row in result.sheets[table].rows]


def asked(model, lesson):
    return sum(sent.messages[0].content == lesson.system for sent in model.requests)


def test_a_plan_counts_only_the_wording_that_was_asked_for():
    result = tupletable.extract(LOG, ask=ASK, model=doors())
    assert (result.status, rows(result, "doors")) == ("ok", [("D0", 4, 2), ("D1", 4, 2)])


def test_a_quoted_phrase_with_n_multiplies():
    ask = f'{ASK} A line with "again N times" counts N.'
    assert rows(tupletable.extract(LOG, ask=ask, model=doors()), "doors")[0] == ("D0", 8, 2)


def test_a_batch_is_planned_once_and_the_saved_plan_gives_the_same_tables():
    model = doors()
    texts = [LOG, "11:00 forced entry at D5", LOG.replace("D0", "D7")]
    results = list(Extractor(ask=ASK, model=model, store=":memory:").extract_many(texts))
    assert asked(model, lessons.COLUMNS) == 1
    assert results[0].pack is results[2].pack
    saved = from_yaml(to_yaml(results[0].pack))
    again = tupletable.extract(
        texts[2], pack=saved, model=FakeModel(lambda r: read_door(r.messages[-1].content))
    )
    assert rows(again, "doors") == rows(results[2], "doors")


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        ({"tables": "I cannot help."}, "give at least one table"),
        ({"columns": "forced entries: count"}, "badge refused notices"),
        ({"columns": "forced entries: count\nbadge refused notices: formula([x] / 2)"}, "unsound"),
        ({"label": "none"}, "nothing that the request asks for"),
    ],
)
def test_a_failed_plan_says_why_and_gives_no_table(steps, why):
    result = tupletable.extract(LOG, ask=ASK, model=doors(**steps))
    assert (result.status, result.sheets, result.pack) == ("incomplete", {}, None)
    assert result.errors[0].startswith("could not plan") and why in result.errors[0]


def test_a_plan_that_is_read_badly_in_its_trial_is_refused():
    names = [
        "ash",
        "bay",
        "cod",
        "dew",
        "elm",
        "fir",
        "gum",
        "hay",
        "ivy",
        "jay",
        "kit",
        "log",
        "mud",
        "nut",
        "oak",
        "pea",
    ]
    text = "\n".join(f"{' '.join(names[:n])} forced its way in at D1" for n in range(16))
    result = tupletable.extract(text, ask=ASK, model=doors(lambda line: "none", key="name"))
    assert (result.status, result.sheets) == ("incomplete", {})
    assert "6 of 6 trial lines" in result.errors[0]


@pytest.mark.parametrize(("verdict", "status"), [("forced", "ok"), ("at D", "incomplete")])
def test_a_log_with_other_words_is_planned_only_if_two_answers_agree(verdict, status):
    def read(question):
        return f"burglary({question[-2:]})" if "forced" in question else "none"

    model = scripted(
        read,
        tables="doors | per door | burglaries",
        columns="burglaries: sum(burglary, committed)",
        label=read,
        verify=lambda question: "yes" if verdict in question else "no",
    )
    result = tupletable.extract(LOG, ask="Count each door's burglaries", model=model)
    assert result.status == status
    if status == "ok":
        assert rows(result, "doors") == [("D0", 4), ("D1", 4)]
    else:
        assert "cannot tell whether lines like line" in result.errors[0]


def test_a_document_with_nothing_to_find_does_not_spoil_the_batch():
    model = doors(label=lambda q: "none" if "quiet" in q else read_door(q), key="name")
    results = Extractor(ask=ASK, model=model).extract_many(["A quiet night.", LOG])
    assert [result.status for result in results] == ["incomplete", "ok"]


def test_listed_columns_keep_their_names_and_unstated_cells_stay_empty():
    ask = "Make a Farm table with the columns Farm, Dairy cows and 2nd crop. Leave the rest empty."
    model = scripted("farm(Oakley, dairy_cows=40, n_2nd_crop=9)", type="number")
    result = tupletable.extract("Oakley milks forty cows. It rained.", ask=ask, model=model)
    assert result.sheets["Farm"].rows == [{"Farm": "Oakley", "Dairy cows": 40, "2nd crop": None}]


def read_walk(question):
    who, far = re.search(r"(\w+) walked ([\d.]+)", question.splitlines()[-1]).groups()
    return f"walk({who}, {far})"


WALKS = "Ann walked 1.1 km.\nLater Bo walked 3 km.\nAnn walked 200 m, slowly."


def walks(columns, read=read_walk):
    names = ", ".join(line.split(":")[0] for line in columns)
    tables = f"walkers | per walker | {names}"
    return scripted(read, tables=tables, columns="\n".join(columns), key="person", label=read_walk)


def test_sums_take_the_unit_of_the_sample():
    model = walks(["total: sum(walk, distance)", "walks over 2 km: count"])
    result = tupletable.extract(WALKS, ask="How far did each walker go?", model=model)
    assert rows(result, "walkers") == [("Ann", Decimal("1.3"), 0), ("Bo", 3, 1)]


CODE = """
def tabulate(events):
    far = {}
    for e in events:
        far.setdefault(e["walker"], []).append(e["distance"])
    return [{"walker": w, "walks": len(d), "spread": max(d) - min(d)} for w, d in far.items()]
"""


@pytest.mark.parametrize(
    ("code", "status"), [(CODE, "ok"), (CODE.replace("len(d)", "1"), "incomplete")]
)
def test_what_no_declaration_covers_is_code_that_must_pass_a_trial(code, status):
    def read(question):
        return code if "tabulate" in question else read_walk(question)

    model = walks(["walks: count", "spread: code(walk, distance)"], read)
    text = WALKS.replace("200 m", "2 km")
    result = tupletable.extract(text, ask="The spread of each walker's walks", model=model)
    assert result.status == status
    if status == "ok":
        assert rows(result, "walkers") == [("Ann", 2, Decimal("0.9")), ("Bo", 1, 0)]
        assert "def tabulate" in from_yaml(to_yaml(result.pack)).code


def test_a_roster_gives_the_group_of_each_name():
    lines = [f"{n}:00 {name} naps" for n, name in enumerate(["Ann Lee", "Bo Park", "Cy Dunn"] * 4)]
    text = "\n".join(["Reds: ann lee, bo park", "Blues: cy dunn, di moss", *lines])

    def read(question):
        if "Category:" in question:
            return "Reds" if "Reds" in question else "none"
        return f"nap({' '.join(question.split()[-3:-1])})"

    model = scripted(read, tables="crews | per crew | naps", columns="naps: count", label=read)
    result = tupletable.extract(text, ask="Count each crew's naps", model=model)
    assert rows(result, "crews") == [("Reds", 8), ("Blues", 4)]


def test_a_paper_method_gets_headings_without_a_trial():
    model = doors(lambda question: "door,forced entries,badge refused notices\nD0,1,2")
    result = tupletable.extract(LOG, ask=ASK, model=model, method="zero-shot")
    assert rows(result, "doors") == [("D0", 1, 2)]
    assert asked(model, lessons.LABEL) == 0


def test_a_request_beside_a_pack_guides_the_reader():
    model = FakeModel(lambda sent: "none")
    tupletable.extract("It rained.", pack="facts", ask="Only dates.", model=model)
    assert "Only dates." in model.requests[0].messages[0].content


@pytest.mark.parametrize(
    ("ask", "tables"),
    [
        ("A table called stock with columns sku, on_hand.", [("stock", ["sku", "on_hand"])]),
        (
            "Make a Ship table with the columns Ship and Crew, and a Port table with the columns"
            " Port, Berths, and Depth in m. Be brief.",
            [("Ship", ["Ship", "Crew"]), ("Port", ["Port", "Berths", "Depth in m"])],
        ),
        ('Describe each wine: "Name", Year and Grape', [(None, ["Name", "Year", "Grape"])]),
        ("Per depot: letters sent and received, fines", []),
    ],
)
def test_code_finds_listed_columns(ask, tables):
    assert [(table.name, table.columns) for table in request.named_tables(ask)] == tables


def test_code_reads_a_request():
    ask = 'Spend by category (food, rent or other) in euros; put "n/a" if there is no shop.'
    assert request.listed_values(ask, "category") == ["food", "rent", "other"]
    assert request.label_for_missing(ask, "shop") == "n/a"
    assert request.wanted_unit(ask) == "€"
    assert request.left_out("Count sales, refunds and fines", "t | overall | sales, refunds") == [
        "fines"
    ]
