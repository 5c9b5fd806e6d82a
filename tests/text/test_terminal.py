from tourney.text.terminal import showing_progress


def test_a_terminal_is_shown_the_time_and_the_count(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with showing_progress() as tell:
        tell(3, 8)
    shown = capsys.readouterr()
    assert [part for part in ("Working", "0:00:", "3 / 8") if part not in shown.err] == []
    assert shown.out == ""


def test_a_log_is_given_only_the_counts(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "dumb")
    with showing_progress() as tell:
        tell(3, 8)
    assert capsys.readouterr() == ("", "3 / 8\n")
