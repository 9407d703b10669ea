from gops_cli.text.columns import echo_columns


def test_only_numbers_align_right(capsys):
    rows = [("+1,200", "-", "3-3", "-"), ("-7", "9.5%", "46-45", "-")]
    echo_columns(("margin", "against", "scores", "bot"), rows)
    assert capsys.readouterr().out.splitlines() == [
        "margin  against  scores  bot",
        "+1,200        -  3-3     -",
        "    -7     9.5%  46-45   -",
    ]


def test_wide_and_accented_names_line_up(capsys):
    echo_columns(["name", "wins"], [["李雷", "1"], ["Zoe\u0308", "2"]])
    assert capsys.readouterr().out == "name  wins\n李雷     1\nZoe\u0308      2\n"
