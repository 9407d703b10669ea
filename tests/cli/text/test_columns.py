from gops_cli.text.columns import echo_columns


def test_only_numbers_align_right(capsys):
    rows = [("+1,200", "-", "3-3", "-"), ("-7", "9.5%", "46-45", "-")]
    echo_columns(("margin", "against", "scores", "bot"), rows)
    assert capsys.readouterr().out.splitlines() == [
        "margin  against  scores  bot",
        "+1,200        -  3-3     -",
        "    -7     9.5%  46-45   -",
    ]
