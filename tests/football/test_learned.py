"""The reader that the pack ships."""

import json
import math
import shutil
from pathlib import Path

import pytest

from tupletable import Extractor, Profile, Reply
from tupletable.eval.metrics.cells import compare
from tupletable.graphs import checked
from tupletable.models.fake import FakeModel
from tupletable.packs.football import pack

EXAMPLE = (Path(__file__).parents[2] / "examples" / "football.txt").read_text(encoding="utf-8")
GERMAN = "Der Ball geht knapp am Tor vorbei. Nach einem Foul an Müller gibt es die Gelbe Karte."


@pytest.fixture(scope="module")
def extract():
    return Extractor(pack="football", model="none", store=":memory:").extract


def numbers(result):
    return [list(row.values())[1:] for row in result.sheets["teams"].rows]


@pytest.mark.parametrize("form", [str, str.upper, str.lower, lambda text: " ".join(text.split())])
def test_the_example(extract, form):
    result = extract(form(EXAMPLE))
    assert numbers(result) == [[2, 3, 1, 0, 0, 1, 2, 0], [1, 3, 2, 2, 1, 1, 1, 1]]
    assert result.status == "ok"


def test_chunk_size_changes_nothing(extract, monkeypatch):
    whole = extract(EXAMPLE)
    monkeypatch.setattr(checked, "CHUNK_LINES", 3)
    assert extract(EXAMPLE).events == whole.events


def test_another_language_goes_to_the_model(extract):
    assert extract(GERMAN).status == "incomplete"
    model = FakeModel(lambda request: "none")
    result = Extractor(pack="football", model=model, store=":memory:").extract(GERMAN)
    assert {reading.reader for reading in result.readings} <= {"model", "shapes"}


@pytest.mark.parametrize(
    ("grammar", "chance", "reader"),
    [(True, 0.6, "learned"), (True, 1, "model"), (False, 0.6, "model")],
)
def test_only_a_confident_small_model_overrules_the_learned_reader(
    grammar, chance, reader, tmp_path
):
    shutil.copytree(pack.learned, tmp_path / "reader")
    manifest = tmp_path / "reader" / "reader.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"sure_above": 2}))
    model = FakeModel(lambda request: Reply(text="none", logprobs=[("none", math.log(chance))]))
    model.profile = Profile(grammar=grammar, chunk_lines=1)
    options = {"model": model, "learned": tmp_path / "reader", "repair": False}
    result = Extractor(pack=pack, **options).extract("Hull v Leeds. Orr (Hull) shoots wide.")
    assert result.readings[1].reader == reader
    assert len(result.events) == len(result.unsure) == (reader == "learned")


def test_another_sport_is_not_read(extract):
    cricket = (Path(__file__).parents[2] / "examples" / "cricket.txt").read_text(encoding="utf-8")
    assert extract(cricket).status != "ok"
    innings = extract(cricket * 6)  # it takes some length to tell one sport from another
    assert (innings.status, innings.events) == ("incomplete", [])


def test_a_stated_score_chooses_between_plausible_readings(extract):
    play = "Hull v Leeds is under way. Orr (Hull) hits it hard and low past the keeper."
    play += " Full-time: Hull {}."
    results = [extract(play.format(score)) for score in ("0-0 Leeds", "1-0 Leeds")]
    assert [(result.status, numbers(result)[0][:2]) for result in results] == [
        ("ok", [0, 1]),
        ("ok", [1, 1]),
    ]
    assert sum(len(result.repairs) for result in results) == 1


def test_a_stated_score_invents_no_goal(extract):
    result = extract("Hull v Leeds is under way. Orr (Hull) is booked. Full-time: Hull 1-0 Leeds.")
    assert (result.status, numbers(result)[0][0]) == ("conflict", 0)


def test_the_livesum_sample(extract, dataset):
    [sample] = dataset("football/livesum_sample")
    found = {"teams": extract(sample["text"]).sheets["teams"].rows}
    assert len(compare(sample["tables"], found).wrong) <= 1
