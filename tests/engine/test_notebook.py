from xml.etree import ElementTree

import gops
from gops.engine.notebook import html_table
from gops.solver import analyse, analyse_view, solve


def cells(html):
    rows = ElementTree.fromstring(html).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def caption(html):
    return ElementTree.fromstring(html).findtext("caption")


def test_a_table_has_a_caption_a_header_and_rows():
    html = html_table("Scores", ["Bot", "Points"], [("hard", 46), ("easy", 45)])
    assert caption(html) == "Scores"
    assert cells(html) == [["Bot", "Points"], ["hard", "46"], ["easy", "45"]]


def test_text_stays_text():
    name = "<script>$x$ & 'y'</script>"
    html = html_table(name, [name], [[name]])
    assert "<script>" not in html
    assert "$x$" not in html
    assert cells(html) == [[name], [name]]


def test_a_view_and_its_position_show_the_table():
    game = gops.Game(gops.Rules(cards=4), prizes=[2, 3, 1, 4])
    game.play(4, 1)
    game.play(2, 2)
    view = game.view(1)
    assert caption(view._repr_html_()) == "Prize A and a pot of 3; later: 4"
    assert cells(view._repr_html_())[1:] == [["0", "A 3", "2"], ["1 (viewing)", "3 4", "0"]]
    last = view.position().after(1, 4)
    assert caption(last._repr_html_()) == "Prize 4; later: none"
    end = last.after(3, 3)
    assert caption(end._repr_html_()) == "Game over"
    assert cells(end._repr_html_()) == [["Seat", "Hand", "Points"], ["0", "", "2"], ["1", "", "4"]]


def test_an_analysis_shows_its_value_and_mix():
    found = analyse([2, 4], [1, 3], 13, [12], rules=gops.Rules(ties="discard"), objective="points")
    assert repr(found) == "<Analysis value=+12.5200, strategy={2: 0.48, 4: 0.52}, exact=True>"
    assert caption(found._repr_html_()) == "Value +12.5200, exact"
    assert cells(found._repr_html_())[1:] == [
        ["2", "+12.5200", "48.0%"],
        ["4", "+12.5200", "52.0%"],
    ]
    assert len(repr(analyse_view(gops.Game(seed=1).view(0)))) < 200


def test_a_solve_shows_its_first_bids():
    solved = solve(gops.Rules(cards=5, ties="discard"), "points", keep=True)
    assert cells(solved._repr_html_())[:2] == [
        ["Prize", "A", "2", "3", "4", "5"],
        ["A", "4.7%", "83.3%", "12.0%", "", ""],
    ]
    assert repr(solved).startswith(f"<Solved cards=5, games={solved.games}, error_bound=")
    assert len(repr(solved)) < 200
