"""What the pack makes of given readings: retellings, teams and checks. No reader is under test."""

import pytest

from tupletable import extract
from tupletable.nodes.segment import cut
from tupletable.packs.football import pack
from tupletable.packs.football.checks import identities
from tupletable.readers.notation import parse_events
from tupletable.schemas.table import Table
from tupletable.schemas.text import Document

OPENING = "Hull v Leeds, and the first half begins."


def read(*rows):
    """Extract from `sentence => events` rows, each read as its label says."""
    labels = [[*row.split(" => "), "none"][:2] for row in rows]
    scripted = pack.model_copy(
        update={"patterns": lambda line, text: parse_events(labels[line.index][1], pack.events)}
    )
    text = "\n".join(wording for wording, _ in labels)
    return extract(text, pack=scripted, model="none", readers=["patterns"], store=":memory:")


def counts(result, table="teams"):
    """The cells that are not zero."""
    sheet = result.sheets[table]
    return {
        (row[sheet.columns[0]], column): n
        for row in sheet.rows
        for column, n in row.items()
        if isinstance(n, int) and n
    }


def test_a_tag_outranks_the_reader_and_fills_its_gaps():
    result = read(
        OPENING,
        "Sam Orr (Hull) trips his man. => foul(Sam Orr, Leeds)",
        "Orr shoots wide. => shot(Orr, ?)",
    )
    assert counts(result, "players") == {("Sam Orr", "Fouls"): 1, ("Sam Orr", "Shots"): 1}
    assert counts(result) == {("Hull", "Fouls"): 1, ("Hull", "Shots"): 1}
    assert [row["Team"] for row in result.sheets["teams"].rows] == ["Hull", "Leeds"]


def test_line_ups_and_wording_give_teams():
    result = read(
        OPENING,
        "HULL (4-4-2): Al Best; Sam Orr, Jo Lund (c).",
        "It falls to Lund, who heads over. => shot(Lund, ?)",
        "Now Orr fouls Rice. => foul(Orr, ?)",
        "And Rice curls one wide. => shot(Rice, ?)",
    )
    assert counts(result) == {("Hull", "Shots"): 1, ("Hull", "Fouls"): 1, ("Leeds", "Shots"): 1}


@pytest.mark.parametrize(
    "wording",
    [
        "It ricochets behind off Rice (Leeds).",
        "Orr (Hull) wins a corner off Rice (Leeds).",
        "Rice (Leeds) gives Hull a corner.",
        "Leeds concede a corner.",
    ],
)
def test_a_corner_finds_its_team(wording):
    assert counts(read(OPENING, f"{wording} => corner(?)")) == {("Hull", "Corner Kicks"): 1}


def test_the_wording_outranks_a_reader_that_mistakes_the_roles():
    result = read(
        OPENING,
        "Hull have a corner, Rice (Leeds) the man who put it out. => corner(Leeds)",
        "Orr (Hull) is denied by Best (Leeds). => shot(Orr, Hull); shot(Best, Leeds)",
    )
    assert counts(result) == {("Hull", "Corner Kicks"): 1, ("Hull", "Shots"): 1}


def test_only_words_of_a_review_undo_a_goal():
    result = read(OPENING, "Orr (Hull) scores. => goal(Orr, Hull)", "1-0. => goal_overturned(?, ?)")
    assert counts(result)["Hull", "Goals"] == 1


def test_namesakes_stay_two_players():
    result = read(
        OPENING,
        "Danilo (Hull) shoots wide. => shot(Danilo, ?)",
        "Danilo (Leeds) heads over. => shot(Danilo, ?)",
    )
    assert counts(result, "players") == {
        ("Danilo (Hull)", "Shots"): 1,
        ("Danilo (Leeds)", "Shots"): 1,
    }


def test_one_foul_in_two_sentences_counts_once_and_two_alike_twice():
    both = "Orr (Hull) fouls Rice (Leeds), a free kick. => foul(Orr, Hull); free_kick(Rice, Leeds)"
    kick, foul = "Rice has it on the left. => free_kick(Rice, ?)", "Orr fouls. => foul(Orr, ?)"
    assert counts(read(OPENING, both, kick)) == {("Hull", "Fouls"): 1, ("Leeds", "Free Kicks"): 1}
    assert set(counts(read(OPENING, both, kick, kick, foul)).values()) == {2}


def test_a_goal_told_three_times_is_one_goal_and_one_shot():
    result = read(
        OPENING,
        "Orr (Hull) shoots. => shot(Orr, Hull)",
        "And it's in! => goal(?, ?)",
        "Orr makes it Hull 1, Leeds 0. => goal(Orr, Hull)",
        "What a goal from Orr. => goal(Orr, Hull)",
    )
    assert (result.status, counts(result)) == ("ok", {("Hull", "Goals"): 1, ("Hull", "Shots"): 1})


def test_a_rising_score_keeps_two_quick_goals_apart():
    result = read(
        OPENING,
        "Orr (Hull) scores, 1-0. => goal(Orr, Hull)",
        "Orr scores, 2-0. => goal(Orr, Hull)",
    )
    assert counts(result)["Hull", "Goals"] == 2


def test_own_goals_reviews_and_shoot_outs():
    result = read(
        OPENING,
        "Orr (Hull) turns it into his own net. => own_goal(Orr, Hull)",
        "Lund (Hull) scores, Hull 1, Leeds 1. => goal(Lund, Hull)",
        "VAR rules it out. => goal_overturned(?, ?)",
        "Extra time ends, Hull 0, Leeds 1.",
        "The shoot-out begins.",
        "Lund converts. => goal(Lund, Hull)",
    )
    assert (result.status, counts(result)) == ("ok", {("Leeds", "Goals"): 1})


def test_a_blog_s_preview_and_recap_do_not_count():
    result = read(
        "Hull v Leeds, where Orr (Hull) scored in May. => goal(Orr, Hull)",
        *(f"{minute}' A quiet spell." for minute in range(1, 9)),
        "20' Rice (Leeds) scores. => goal(Rice, Leeds)",
        "45' HALF-TIME: HULL 0-1 LEEDS",
        "Rice has put them ahead. => goal(Rice, Leeds)",
    )
    assert counts(result) == {("Leeds", "Goals"): 1, ("Leeds", "Shots"): 1}


def test_a_second_booking_and_its_red_card_are_one_sending_off():
    result = read(
        OPENING,
        "Orr (Hull) is booked. => yellow_card(Orr, Hull)",
        "Orr is cross about his card. => yellow_card(Orr, Hull)",
        *["A quiet spell."] * 4,
        "Orr sees yellow. => yellow_card(Orr, Hull)",
        "Orr is off. => red_card(Orr, Hull)",
    )
    assert counts(result) == {("Hull", "Yellow Cards"): 2, ("Hull", "Red Cards"): 1}
    assert result.status == "ok"


@pytest.mark.parametrize(
    ("name", "first_suspect", "rows"),
    [
        ("score", 2, ["Hull press.", "Orr (Hull) finds the net.", "Full-time: Hull 1-0 Leeds."]),
        ("score", 1, ["Orr (Hull) hits the bar. => goal(Orr, Hull)", "Full-time: Hull 0-0 Leeds."]),
        ("team known", 1, ["It goes behind. => corner(?)"]),
        (
            "second yellow",
            5,
            [
                "Orr (Hull) is booked. => yellow_card(Orr, Hull)",
                *["Quiet."] * 3,
                "Orr, on a yellow. => yellow_card(Orr, Hull)",
            ],
        ),
        (
            "left the pitch",
            5,
            [
                "Orr (Hull) is off. => red_card(Orr, Hull)",
                *["Quiet."] * 3,
                "Orr shoots. => shot(Orr, Hull)",
            ],
        ),
    ],
)
def test_each_fault_is_one_conflict_that_names_its_line(name, first_suspect, rows):
    [conflict] = read(OPENING, *rows).conflicts
    assert (conflict.name, conflict.lines[0]) == (name, first_suspect)


def test_no_count_is_set_to_match_a_stated_score():
    result = read(
        OPENING, "Orr (Hull) shoots wide. => shot(Orr, Hull)", "Full-time: Hull 3-0 Leeds."
    )
    assert (result.status, counts(result)) == ("conflict", {("Hull", "Shots"): 1})


def test_another_subject_is_not_a_goalless_draw():
    assert read("Stocks fell on Monday.", "Apple v Samsung goes to appeal.").status == "conflict"


def test_what_the_wording_leaves_open_is_blank():
    result = read(
        OPENING,
        "Orr (Hull) has a go. => shot(Orr, Hull)",
        "Rice (Leeds) is denied by a save. => shot(Rice, Leeds)",
    )
    assert [row["Shots On Target"] for row in result.sheets["players"].rows] == [None, 1]


def test_mentions():
    source = "Hull City v Leeds.\nSo Sam Orr (Hull City) feeds Lund.\nA quiet spell."
    text = cut(Document(text=source), pack.split)
    assert list(pack.mentions("team", text.lines[2], text)) == ["Hull City", "Leeds"]
    assert [pack.mentions("player", line, text) for line in text.lines] == [
        [],
        ["Sam Orr", "Lund"],
        [],
    ]


def test_identities_hold_for_a_table_that_a_model_wrote():
    rows = [{"Team": "Hull", "Goals": 3, "Shots": 2}, {"Team": "Leeds", "Goals": None, "Shots": -1}]
    checks = identities({"teams": Table(name="teams", columns=list(rows[0]), rows=rows)})
    assert [check.cells for check in checks] == [
        ["teams/Hull/Goals", "teams/Hull/Shots"],
        ["teams/Leeds/Shots"],
    ]


BLOG = [OPENING, "HULL (4-4-2): Al Best; Sam Orr, Jo Lund.", "LEEDS (4-4-2): Bo Holm; Ty Rice."]


@pytest.mark.parametrize(("end", "goals"), [("1-0", 1), ("2-0", 2), ("and", 2)])
def test_a_goal_told_in_passing_goes_if_the_shouted_ones_make_the_score(end, goals):
    result = read(
        *BLOG,
        "9' GOAL! => goal(?, Hull)",
        "Orr taps in. => goal(Orr, Hull)",
        "50' Lund sends it into the box. => goal(Lund, Hull)",
        f"90' Full-time for Hull {end} Leeds.",
    )
    assert counts(result)["Hull", "Goals"] == goals


def test_the_beaten_goalkeeper_is_no_scorer():
    result = read(*BLOG, "He curls it past the stranded Holm! => goal(Holm, Leeds)")
    assert counts(result) == {("Hull", "Goals"): 1, ("Hull", "Shots"): 1}


def test_a_card_without_a_name_goes_to_its_entrys_only_player():
    result = read(
        *BLOG,
        "9' Orr is down.",
        "12' What was Rice thinking?",
        "That was high.",
        "Out comes the card. => yellow_card(?, ?)",
    )
    assert counts(result, "players") == {("Ty Rice", "Yellow Cards"): 1}


def test_a_bare_shout_is_a_goal_whose_side_the_next_sentence_gives():
    text = cut(Document(text="Hull v Leeds.\nOWN GOAL! Orr (Hull) slices it in."), pack.split)
    (shout,) = pack.patterns(text.lines[1], text)
    assert (shout.kind, shout.team) == ("own_goal", None)


def test_the_words_before_a_score_are_no_part_of_a_team():
    result = read("FT: it finishes Hull 0-0 Leeds")
    assert [row["Team"] for row in result.sheets["teams"].rows] == ["Hull", "Leeds"]


def test_another_corner_is_for_the_same_side():
    result = read(OPENING, "Corner to Hull. => corner(Hull)", "And another. => corner(?)")
    assert counts(result) == {("Hull", "Corner Kicks"): 2}


def test_a_card_under_a_longer_name_is_the_squad_players(monkeypatch):
    monkeypatch.setattr("tupletable.packs.football.cards._SQUADS", 4)
    result = read(*BLOG, "9' Booked: Ty Emeka Rice Obi. => yellow_card(Ty Emeka Rice Obi, ?)")
    assert counts(result, "players") == {("Ty Rice", "Yellow Cards"): 1}
