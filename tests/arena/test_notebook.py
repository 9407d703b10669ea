from xml.etree import ElementTree

from gops.arena import match, tournament

NAME = "<i>&'"


def cells(result):
    table = ElementTree.fromstring(result._repr_html_())
    return [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]


def test_a_match():
    result = match(f"{NAME}=normal", "easy", games=100, seed=1)
    assert f"{result.wins} won, {result.draws} drawn, {result.losses} lost" in repr(result)
    assert len(repr(result)) < 120
    assert cells(result)[0][1] == NAME
    assert cells(result)[2][:2] == ["Score", f"{result.score:.1%}"]


def test_a_sweep_has_no_upper_bound():
    assert cells(match("normal", "random", games=3, seed=1))[4][2].endswith("to +∞")


def test_a_tournament():
    bots = [f"{NAME}=normal", "easy", "random", "mirror", "easy", "random", "missing.py"]
    result = tournament(bots, games=20, seed=1, forfeit=True)
    assert repr(result).endswith("and 1 more; 1 left out>")
    assert max(len(repr(result)), len(repr(result.standings[0]))) < 220
    assert [row[1] for row in cells(result)[1:]] == [s.bot for s in result.standings]
