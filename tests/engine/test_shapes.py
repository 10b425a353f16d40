import re
from collections import Counter
from random import Random

from tests.engine.tills import PACK, asked, numbered, read, tickets
from tupletable import Extractor, FakeModel, Profile
from tupletable.readers.masking import Masker

CLERKS = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]


def log(seed, lines=300, tail=lambda random: ""):
    random = Random(seed)
    return [
        f"10:{random.randrange(60):02} {random.choice(CLERKS)} sold {random.randrange(1, 40)} "
        f"tickets at till {random.randrange(100, 999)}{tail(random)}"
        for _ in range(lines)
    ]


def run(lines, reader=read, pack=PACK, **options):
    """The result, what reading every line would give, and the lines that the model saw."""
    model = FakeModel(lambda request: reader(asked(request)))
    result = Extractor(pack=pack, model=model, **options).extract("\n".join(lines))
    truth = Counter()
    for clerk, count in re.findall(r"sale\((\w+), (\d+)\)", " ".join(map(reader, lines))):
        truth[clerk] += int(count)
    return result, truth, [asked(request) for request in model.requests]


def test_a_shape_is_read_a_few_times_and_reused_in_later_runs():
    result, truth, seen = run(log(1))
    assert tickets(result) == truth
    assert 2 <= len(seen) <= 20
    result, truth, seen = run(log(2, 20))
    assert tickets(result) == truth
    assert len(seen) <= 2


def test_a_rare_word_that_changes_the_reading_is_not_hidden():
    lines = [*log(3, tail=lambda _: " Paid"), "10:05 Ana sold 7 tickets at till 412 Voided"]
    result, truth, _ = run(lines, lambda line: "none" if "Voided" in line else read(line))
    assert tickets(result) == truth


def test_a_code_that_changes_the_reading_is_not_hidden():
    lines = log(4, tail=lambda random: f" code {random.choices([0, 7], [50, 1])[0]}")
    result, truth, _ = run(lines, lambda line: "none" if "code 7" in line else read(line))
    assert tickets(result) == truth


def test_a_threshold_in_the_rules_parts_shapes():
    def reader(line):
        return read(line) if int(line.split()[3]) > 37 else "none"

    pack = PACK.model_copy(update={"guidance": "Only sales of more than 37 tickets count."})
    result, truth, seen = run(log(5), reader, pack)
    assert tickets(result) == truth
    assert len(seen) < 60


def test_a_value_that_traces_to_no_slot_is_never_reused():
    def reader(line):
        return re.sub(r"\d+", lambda number: str(2 * int(number[0])), read(line))

    result, truth, _ = run(log(6, 60), reader)
    assert tickets(result) == truth


def test_readings_that_need_context_are_never_reused():
    result, _, _ = run(log(7, 30), pack=PACK.model_copy(update={"context": 1}))
    assert {reading.reader for reading in result.readings} == {"model"}


def test_a_batch_learns_each_shape_once():
    def answer(request):
        return "\n".join(f"{number}: {read(line)}" for number, line in numbered(request))

    model = FakeModel(answer, profile=Profile(chunk_lines=20))
    texts = ["\n".join(log(seed, 30)) for seed in range(20)]
    assert {r.status for r in Extractor(pack=PACK, model=model).extract_many(texts)} == {"ok"}
    assert sum(len(numbered(request)) for request in model.requests) < 40


def test_initials_possessives_and_clock_formats_make_no_new_shape():
    lines = ["10:05 Ana Roy took Bo Lind's till", "7.5 T.J. Hall took Cy Dunn Jr.'s till"]
    first, second = Masker("").mask(lines)
    assert first.shape == second.shape
    assert second.values == ("7.5", "T.J. Hall", "Cy Dunn Jr")
