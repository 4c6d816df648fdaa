"""Undoing a revision of the bank, and sending an item back to the field."""

import pytest

from calibrant.client import ApiError
from calibrant.schemas.bank import BankChange
from tests.programme import BANK, request, sit

# Under these, which learn nothing and draw by arrival number, only the bank moves an estimate.
PLAIN = {"selector": "random", "estimator": "jml-itpar", "random_examinees": 0, "model": "2pl"}


def test_an_undo_also_mends_the_examinees_who_came_in_between(client, name):
    clean = f"{name}-clean"
    for each in (name, clean):
        client.create(request(each, 5, target_responses=60, **PLAIN))
        sit(client, each, range(20))
    before = client.bank(name)
    slip = [BankChange(id=item.id, b=item.b + 3) for item in BANK[:10]]
    revision = client.revise_bank(name, [*slip, BankChange(id="more", b=0)], [BANK[10].id])
    for each in (name, clean):
        sit(client, each, range(20, 60))
    right = [item.b for item in client.items(clean)]
    assert [item.b for item in client.items(name)] != pytest.approx(right, abs=0.1)

    preview = client.undo(name, revision.id, dry_run=True)
    assert (len(preview.bank), len(preview.items), preview.responses) == (12, 5, 40)
    assert "more" in [item.id for item in client.bank(name)]
    client.undo(name, revision.id, note="A slip")
    assert {item.id: item.b for item in client.bank(name)} == {item.id: item.b for item in before}
    assert [item.b for item in client.items(name)] == pytest.approx(right, abs=0.01)
    assert client.undo(name, revision.id).bank == []
    assert [each.undone for each in client.corrections(name) if each.id == revision.id] == [True]


def test_a_revision_under_a_later_one_is_undone_after_it(client, name):
    client.create(request(name))
    first, second = (client.revise_bank(name, [BankChange(id="op1", b=b)]).id for b in (1, 2))
    with pytest.raises(ApiError, match="Undo the later revision first"):
        client.undo(name, first)
    client.undo(name, second)
    client.undo(name, first)
    assert client.bank(name)[1].b == BANK[1].b


def test_a_drifted_item_is_calibrated_afresh(client, name):
    client.create(request(name, 1, target_responses=20))
    sit(client, name, range(20))
    client.act(name, "approve", ["new0"], force=True)
    assert client.recalibrate(name, ["op1", "new0"], dry_run=True).items == ["op1", "new0"]
    assert len(client.items(name)) == 1
    with pytest.raises(ApiError, match="no operational item 'op99'"):
        client.recalibrate(name, ["op1", "op99"])
    client.recalibrate(name, ["op1", "new0"], note="Drift")
    assert client.recalibrate(name, ["op1", "new0"]).items == []
    assert {"op1", "new0"}.isdisjoint(item.id for item in client.bank(name))
    assert [(item.status, item.responses) for item in client.items(name)] == [("active", 0)] * 2
    # These examinees' tests still hold op1, so they don't meet it a second time.
    assert sit(client, name, range(20, 40)) == [["new0"]] * 20
    client.act(name, "approve", ["new0"], force=True)
    assert client.bank(name)[-1].b == client.item(name, "new0").b
