import re
from xml.etree import ElementTree

import pytest

import gops
from gops.arena import tournament
from gops.cards import parse_card
from gops_cli.text.report import write_report
from sample_bots import Faulty

NAME = "<script>alert('é')</script>&\"{}"


@pytest.fixture(params=[2, 3])
def result(request):
    bots = {NAME: "normal", "easy": "easy", "faulty": Faulty("raise", game=1), "<lost>": "no.py"}
    rules = gops.Rules(players=request.param)
    field = bots | {"mirror": "mirror"}
    return tournament(field, games=30, rules=rules, seed=1, forfeit=True, isolate=False)


@pytest.fixture
def page(result, tmp_path):
    write_report(result, False, tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    return ElementTree.fromstring(re.sub("<!doctype html>|<meta .*?>", "", text))


def rows(parent, kind):
    body = parent.find(f".//table[@class='{kind}']/tbody")
    return [["".join(cell.itertext()) for cell in row] for row in body]


def test_it_stands_alone_and_names_stay_text(page):
    assert not {"script", "link", "img", "lost"} & {element.tag for element in page.iter()}
    assert not re.search(r"url\(|@import", page.find("head/style").text)
    targets = {f"#{element.get('id')}" for element in page.iter()}
    assert {link.get("href") for link in page.iter("a")} <= targets
    assert "<lost> there is no file no.py" in "".join(page.itertext())


def test_the_tables_hold_the_result(result, page):
    assert [(row[1], row[4]) for row in rows(page, "standings")] == [
        (standing.bot, f"{standing.score:.1%}") for standing in result.standings
    ]
    assert rows(page, "cross")[0][1:3] == ["–", f"{100 * result.cross_table()[0][1]:.0f}"]


def test_each_bot_has_its_bids_faults_and_games(result, page):
    sections = dict(zip((s.bot for s in result.standings), page.iter("section"), strict=True))
    assert rows(sections["mirror"], "bids")[2][:5] == ["3", "", "", "100", ""]
    assert "forfeits: error faulty raised ZeroDivisionError" in "".join(
        sections["faulty"].itertext()
    )
    assert "It won none that was played out." in "".join(sections["faulty"].itertext())
    won = rows(sections[NAME], "rounds")
    assert sorted(parse_card(row[1]) for row in won) == list(range(1, 14))
    mine, *others = map(int, won[-1][-1].split("–"))
    assert mine > max(others)
