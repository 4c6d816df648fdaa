import re
from pathlib import Path

import pytest

from tests.programme import request, sit


def test_corrections_are_previewed_made_listed_and_undone(calibrant, connected, client, name):
    client.create(request(name, 1))
    sit(client, name, range(6), lambda person, item: 0, person_id=None)
    Path("ids.csv").write_text("\ufeffCandidate ID\r\ne1\r\ne2\r\n\r\ne1\r\n", encoding="utf-8")
    Path("scores.csv").write_text("examinee_id;score\ne3;1\ne4;0\n")
    Path("bad.csv").write_text("examinee_id,score\ne3,yes\n")

    preview = calibrant("void", name, "e0", "--file", "ids.csv", "--dry-run")
    assert re.search(r"nothing was changed.*changed: 3\..*new0 +3 +6 +3", preview, re.DOTALL)
    made = calibrant("void", name, "--file", "ids.csv", "--note", "shared a room")
    [number] = re.findall(r"Correction (\d+)\. Responses changed: 2", made)
    assert "changed: 1." in calibrant("rescore", name, "new0", "--scores", "scores.csv")
    assert "changed: 0." in calibrant(
        "rescore", name, "op1", "--drop", "--before", "2020-01-01T09:30Z"
    )
    assert "changed: 0." in calibrant("rapid-guesses", name, 3)
    assert "Examinees erased: 1." in calibrant("erase", name, "e1")
    assert "Tests erased: 0." in calibrant("erase-person", name)
    assert f"Undid correction {number}. Responses changed: 1." in calibrant("undo", name, number)
    assert re.search(r"void +examinees 2 +2 +undone +shared a room", calibrant("corrections", name))
    with pytest.raises(SystemExit, match="row 2: a score is a whole number, not 'yes'"):
        calibrant("rescore", name, "new0", "--scores", "bad.csv")
    with pytest.raises(SystemExit, match="exactly one of"):
        calibrant("rescore", name, "new0")
