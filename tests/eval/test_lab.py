"""The runner and the commands. Fake models test the plumbing, never accuracy."""

import csv
import io
import json
import re

import pytest
from typer.testing import CliRunner

from tupletable.cli.app import app
from tupletable.eval.analysis import Analysis
from tupletable.eval.data.load import load_samples
from tupletable.eval.experiment import Experiment, read_experiment
from tupletable.eval.report.write import write_report
from tupletable.eval.runner import Runner
from tupletable.models.fake import FakeModel
from tupletable.schemas.errors import LimitReached, ModelError, UsageError
from tupletable.schemas.model import Reply

HEADER = "Team,Goals,Shots,Fouls,Yellow Cards,Red Cards,Corner Kicks,Free Kicks,Offsides"
GOLD = f"{HEADER}\nAway Team,3,12,6,0,0,3,6,2\nHome Team,0,5,6,1,0,5,6,6"
FIGURE_8 = f"{HEADER}\nHome Team,0,5,5,1,0,5,5,6\nAway Team,3,12,6,0,0,3,4,2"


def invoke(*words):
    result = CliRunner().invoke(app, ["eval", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def release(tmp_path):
    table = GOLD.replace("\n", "<NEWLINE>")
    matches = [{"id": n, "text": f"Match {n} kicks off.", "table": table} for n in range(3)]
    (tmp_path / "test.json").write_text(json.dumps(matches))
    return tmp_path / "test.json"


@pytest.fixture
def simulated(tmp_path):
    invoke("simulate", "--innings", 2, "--overs", 7, "--out", "sim.jsonl")
    return tmp_path / "sim.jsonl"


def run(data, model, **settings):
    settings = {"methods": "zero-shot", **settings}
    return list(Runner(Experiment(data=data, models=[model], **settings)).run())


def test_score_takes_livesums_release_and_counts_failures(release, tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/0.csv").write_text(FIGURE_8)
    (tmp_path / "p/1.csv").write_text(GOLD.replace("Away Team", "Team A").replace("Home", "B"))
    scores = json.loads(invoke("score", release, "p", "--metric", "livesum", "--format", "json"))
    assert scores["error_rate"] == pytest.approx((18.75 + 0 + 100) / 3)
    assert scores["rmse_filtered"] == pytest.approx(0.612 / 2, abs=1e-3)
    assert (scores["documents"], scores["failed_ids"]) == (3, ["2"])


def test_score_refuses_what_cannot_be_meant(release, tmp_path):
    (tmp_path / "p").mkdir()
    with pytest.raises(UsageError, match="no prediction for any id"):
        invoke("score", release, "p")
    with pytest.raises(UsageError, match="'cmt' needs gold"):
        invoke("score", release, "p", "--metric", "cmt")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no documents"),
        ('{"id": 1, "text": "a"}\n{"id"', "line 2: not JSON"),
        ('{"id": 1}', "line 1: text: Field required"),
        ('{"id": 1, "text": "a"}\n{"id": "1", "text": "b"}', "'1' occurs 2 times"),
        ("[3]", "item 1: not a JSON object"),
    ],
)
def test_bad_data_is_named(tmp_path, content, message):
    (tmp_path / "d.jsonl").write_text(content)
    with pytest.raises(UsageError, match=message):
        load_samples(tmp_path / "d.jsonl")


def test_struc_benchs_files_are_scored(tmp_path):
    tables = "Team:\n|  | Wins |\n| Hawks | 46 |\nPlayer:\n|  | Points |\n| Al | 17 |"
    entry = {"instruction": "Make tables.", "input": "A report.", "output": tables}
    (tmp_path / "gold.json").write_text(json.dumps([entry]))
    (tmp_path / "ours.json").write_text(json.dumps([{"output": tables.replace("17", "19")}]))
    scores = json.loads(invoke("score", "gold.json", "ours.json", "--format", "json"))
    assert (scores["cells_right"], scores["h_format"], scores["h_content"]) == (50, 4, 1.625)
    (tmp_path / "ours.txt").write_text(tables.replace("\n", " <NEWLINE> ") + "\n")
    assert (
        json.loads(invoke("score", "gold.json", "ours.txt", "--format", "json"))["rouge_l"] == 100
    )


def test_a_run_resumes_and_reports_the_same_tokens_from_the_cache(release, tmp_path):
    model = FakeModel(lambda request: Reply(text=FIGURE_8, input_tokens=50, output_tokens=9))
    first = run(release, model, limit=2)
    with (tmp_path / "eval-results/records.jsonl").open("a") as file:
        file.write('{"version": 1, "sys')
    runner = Runner(Experiment(data=release, models=[model], methods="zero-shot"))
    assert runner.estimate()[0] == 1
    assert [record.id for record in runner.run()] == ["0", "1", "2"]
    again = run(release, model, fresh=True)
    assert len(model.requests) == 3
    assert not any("3,12" in request.messages[0].content for request in model.requests)
    estimates = Analysis(again).groups[0].estimates
    assert (estimates["input_tokens"].value, "seconds" in estimates) == (50, False)
    assert again[0].model_seconds == first[0].model_seconds > 0


def test_an_outage_counts_as_wrong_until_a_new_run_gets_a_reply(release):
    def down(request):
        raise ModelError("the server is down")

    (group,) = Analysis(run(release, FakeModel(down))).groups
    assert "the server is down" in invoke("report", "eval-results", "--format", "markdown")
    assert group.estimates["failure_rate"].value == group.estimates["error_rate"].value == 100
    (group,) = Analysis(run(release, FakeModel(lambda request: GOLD))).groups
    assert group.estimates["error_rate"].value == 0


def test_the_call_limit_holds_across_systems(release):
    model = FakeModel(lambda request: GOLD)
    with pytest.raises(LimitReached):
        run(release, model, methods="zero-shot,cot", options={"max_calls": 4})
    assert len(model.requests) == 4


def test_changed_prompts_are_run_again(release, tmp_path):
    model = FakeModel(lambda request: GOLD)
    for wording in ("Count", "Tally"):
        (tmp_path / "p.yaml").write_text(f"zero-shot: {wording} {{text}}")
        run(release, model, limit=1, options={"prompts": "p.yaml"})
    assert [request.messages[0].content[:5] for request in model.requests] == ["Count", "Tally"]


def test_reports_keep_text_inert_and_link_wrong_cells(release, tmp_path):
    hostile = FakeModel(lambda r: f"{FIGURE_8}\n<b>x</b>,1,1,1,1,1,1,1,1", name="<i>_%&$x$")
    records = run(release, hostile) + run(release, FakeModel(lambda request: GOLD))
    write_report(Analysis(records), tmp_path / "out")
    page = (tmp_path / "out/report.html").read_text()
    assert "<b>x" not in page and "<i>" not in page and "&lt;b&gt;x" in page
    links = re.findall(r'href="(traces/[^#]+)#[^"]*row=Home\+Team&amp;column=Fouls', page)
    assert len(links) == 3 and all((tmp_path / "out" / link).is_file() for link in links)
    assert "Published on LiveSum" in page and not re.search(r'src="(?!data:)', page)
    assert r"\textless{}i\textgreater{}\_\%\&" in (tmp_path / "out/report.tex").read_text()
    rows = csv.DictReader(io.StringIO((tmp_path / "out/results.csv").read_text()))
    (gain,) = [row for row in rows if row["against"] and row["measure"] == "error_rate"]
    assert float(gain["value"]) == float(gain["high"]) == -18.75
    exported = sorted((tmp_path / "out/livesum").glob("zero-shot/_i*/**/0.csv"))
    assert exported[0].read_text().split("\n")[1] == "Away Team,3,12,6,0,0,3,4,2"


def test_a_grid_from_yaml_is_scored_again_without_its_data(simulated, tmp_path):
    (tmp_path / "grid").mkdir()
    settings = "data: ../sim.jsonl\nmodels: none\nperturb: [ood+no-summaries]\nprefixes: true\n"
    (tmp_path / "grid/e.yaml").write_text(f"{settings}out: results\n")
    printed = invoke("run", "grid/e.yaml", "--format", "json")
    groups = [json.loads(line) for line in printed.splitlines()]
    assert [g["overs"] for g in groups] == [None, 5, 10] * 2
    assert {(g["cells_right"], g["event_precision"], g["event_recall"]) for g in groups} == {
        (100, 100, 100)
    }
    simulated.unlink()
    assert invoke("report", "grid/results", "--format", "json") == printed
    assert "Energy distance" in invoke("report", "grid/results")


def test_switches_multiply_checked_alone(release):
    settings = read_experiment(
        [release],
        methods="cot,checked",
        models="a/b",
        readers=["model", "patterns,model"],
        repair="on,off",
    )
    assert [system.name for system in settings.systems()] == [
        "cot · a/b",
        "checked · a/b · model",
        "checked · a/b · model · no repair",
        "checked · a/b · patterns+model",
        "checked · a/b · patterns+model · no repair",
    ]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--perturb", "shuffle"], "unknown perturbation 'shuffle'"),
        (["--methods", "magic"], "methods: Input should be"),
        (["--methods", "cot"], "needs a language model"),
        (["--ids", "7"], "no document has the id '7'"),
        (["--limit", "0"], "limit: "),
    ],
)
def test_bad_settings_are_refused_before_anything_runs(release, tmp_path, flags, message):
    with pytest.raises(UsageError, match=message):
        invoke("run", release, "--model", "none", *flags)
    assert not (tmp_path / "eval-results").exists()


def test_newer_records_are_refused(tmp_path):
    (tmp_path / "records.jsonl").write_text('{"version": 99}\n')
    with pytest.raises(UsageError, match="newer tupletable"):
        invoke("report", tmp_path)


def test_built_gold_matches_and_never_scores_its_own_parser(simulated, tmp_path):
    source = load_samples(simulated)[0]
    (tmp_path / "page.txt").write_text(f"Welcome to the ground.\n{source.text}\nRain is near.")
    invoke("build", "cmt", "page.txt", "--out", "built.jsonl")
    (built,) = load_samples(tmp_path / "built.jsonl")
    assert (built.text, built.tables) == (source.text, source.tables)
    with pytest.raises(UsageError, match="cannot score them"):
        invoke("run", "built.jsonl", "--model", "none")


def test_a_feed_is_anonymised_as_livesum_was(tmp_path):
    (tmp_path / "feed.txt").write_text(
        "2' Foul by Ann Vale (Northby).\n"
        "2' Bo Quill (Southam) wins a free kick on the left wing.\n"
        "5' Corner, Southam. Conceded by Ann Vale.\n"
        "Match ends, Northby 0, Southam 0.\n"
    )
    built = json.loads(invoke("build", "livesum", "feed.txt", "--paraphraser", "none"))
    assert built["text"].splitlines() == [
        "Foul by Player1(Home Team).",
        "Player2(Away Team) wins a free kick on the left wing.",
        "Corner, Away Team. Conceded by Player1(Home Team).",
        "Match ends, Home Team 0, Away Team 0.",
    ]
    corners = {row["Team"]: row["Corner Kicks"] for row in built["tables"]["teams"]}
    assert (corners, built["derived_by"]) == ({"Home Team": 0, "Away Team": 1}, "football")


def test_training_pairs_hold_the_prompt_that_zero_shot_sends(release):
    model = FakeModel(lambda request: GOLD)
    run(release, model, limit=1)
    question, answer = json.loads(invoke("pairs", release).splitlines()[0])["messages"]
    assert (question["content"], answer["content"]) == (model.requests[0].messages[0].content, GOLD)
