from calibrant.cli._tables import print_table

ROWS = [["数学", -0.25, "[red]two\nlines[/]"], ["new10", None, ["a", "b"]]]


def test_columns_line_up_and_text_stays_text(capsys):
    print_table(["item", "b", "note"], ROWS)
    assert capsys.readouterr().out.splitlines() == [
        "item        b  note",
        "数学   -0.250  [red]two lines[/]",
        "new10       -  a b",
    ]


def test_a_narrow_terminal_wraps_the_cells(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("COLUMNS", "26")
    print_table(["item", "b", "note"], ROWS)
    lines = [line.rstrip() for line in capsys.readouterr().out.splitlines()]
    assert lines[1:3] == ["数学   -0.250  [red]two", " " * 15 + "lines[/]"]
