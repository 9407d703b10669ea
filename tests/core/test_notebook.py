from xml.etree import ElementTree

from gops._notebook import html_table


def cells(html):
    rows = ElementTree.fromstring(html).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def test_a_table_has_a_caption_a_header_and_rows():
    html = html_table("Scores", ["Bot", "Points"], [("hard", 46), ("easy", 45)])
    assert ElementTree.fromstring(html).findtext("caption") == "Scores"
    assert cells(html) == [["Bot", "Points"], ["hard", "46"], ["easy", "45"]]


def test_text_stays_text():
    name = "<script>$x$ & 'y'</script>"
    html = html_table(name, [name], [[name]])
    assert "<script>" not in html
    assert "$x$" not in html
    assert cells(html) == [[name], [name]]
