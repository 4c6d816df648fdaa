"""The calls that take an admin key. Lists come whole, however many pages they span."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

import httpx

from calibrant.client.connection import PATIENT, Connection, path
from calibrant.engine.inputs.items import OperationalItem, PretestItem
from calibrant.schemas.bank import (
    BankChange,
    BankItem,
    BankPage,
    BankRevision,
    BankRevisionAccepted,
    Recalibration,
    SentBack,
)
from calibrant.schemas.calibrations import (
    CalibrationCreate,
    CalibrationPage,
    CalibrationState,
    SettingsChange,
)
from calibrant.schemas.events import Event, EventPage
from calibrant.schemas.items import (
    Action,
    Decision,
    EstimatePage,
    ItemAction,
    ItemChange,
    ItemPage,
    ItemsAccepted,
    ItemState,
    KeyConfirmation,
    NewItems,
    PastEstimate,
)
from calibrant.schemas.keys import AuditEntry, AuditPage, KeyCreate, KeyList, KeyState, NewKey, Role
from calibrant.schemas.review import Verdict


class Admin(Connection):
    def create(self, calibration: CalibrationCreate) -> CalibrationState:
        return self.call(CalibrationState, "POST", path("calibrations"), calibration)

    def calibration(self, calibration: str) -> CalibrationState:
        return self.call(CalibrationState, "GET", path("calibrations", calibration))

    def calibrations(self) -> list[CalibrationState]:
        pages = self.pages(CalibrationPage, path("calibrations"))
        return [calibration for page in pages for calibration in page.calibrations]

    def change(
        self, calibration: str, note: str | None = None, **settings: Any
    ) -> CalibrationState:
        """Change settings, such as `target_responses=800`. `closed=True` ends the window."""
        body = SettingsChange(note=note, **settings)
        return self.call(CalibrationState, "PATCH", path("calibrations", calibration), body)

    def delete(self, calibration: str, note: str | None = None) -> bool:
        """Its id is free at once. False if the service is still removing its rows."""
        reply = self.send("DELETE", path("calibrations", calibration), {"note": note})
        return reply.status_code == HTTPStatus.NO_CONTENT

    def items(
        self, calibration: str, statistics: bool = False, verdict: Verdict | None = None
    ) -> list[ItemState]:
        url = path("calibrations", calibration, "items")
        timeout = PATIENT if statistics else httpx.USE_CLIENT_DEFAULT
        pages = self.pages(ItemPage, url, timeout, statistics=statistics or None, verdict=verdict)
        return [item for page in pages for item in page.items]

    def item(self, calibration: str, item: str) -> ItemState:
        return self.call(ItemState, "GET", path("calibrations", calibration, "items", item))

    def change_item(
        self, calibration: str, item: str, note: str | None = None, **fields: Any
    ) -> ItemState:
        url = path("calibrations", calibration, "items", item)
        return self.call(ItemState, "PATCH", url, ItemChange(note=note, **fields))

    def confirm_key(
        self, calibration: str, item: str, key_is_right: bool = True, note: str | None = None
    ) -> ItemState:
        """Say that a miskeyed item's key is right, or take that back. Its status stays."""
        url = path("calibrations", calibration, "items", item, "key-confirmation")
        return self.call(
            ItemState, "POST", url, KeyConfirmation(key_is_right=key_is_right, note=note)
        )

    def estimates(self, calibration: str, item: str) -> list[PastEstimate]:
        url = path("calibrations", calibration, "items", item, "estimates")
        return [estimate for page in self.pages(EstimatePage, url) for estimate in page.estimates]

    def add_items(
        self,
        calibration: str,
        items: Iterable[PretestItem],
        note: str | None = None,
        dry_run: bool = False,
    ) -> ItemsAccepted:
        url = path("calibrations", calibration, "items")
        body = NewItems(items=list(items), note=note)
        return self.call(ItemsAccepted, "POST", url, body, params={"dry_run": dry_run})

    def act(
        self,
        calibration: str,
        action: Action,
        items: list[str] | None = None,
        target_responses: int | None = None,
        force: bool = False,
        decision: Decision | None = None,
        note: str | None = None,
        verdict: Verdict | None = None,
    ) -> list[ItemState]:
        """Pause, resume, withdraw, reopen (to `target_responses`), retire, approve or unapprove.

        Resuming or reopening a miskeyed item needs a `decision` on its responses so far.
        In place of `items`, a `verdict` takes all that have it and can take the action.
        """
        body = ItemAction(
            action=action,
            items=items,
            verdict=verdict,
            target_responses=target_responses,
            force=force,
            decision=decision,
            note=note,
        )
        url = path("calibrations", calibration, "item-actions")
        return self.call(ItemPage, "POST", url, body).items

    def events(self, calibration: str, item: str | None = None, after: int = 0) -> list[Event]:
        """The history, oldest first. To poll it, pass the last event's `id` as `after`."""
        url = path("calibrations", calibration, "events")
        pages = self.pages(EventPage, url, item=item, after=after)
        return [event for page in pages for event in page.events]

    def bank(self, calibration: str) -> list[BankItem]:
        pages = self.pages(BankPage, path("calibrations", calibration, "bank"))
        return [item for page in pages for item in page.items]

    def recalibrate(
        self, calibration: str, items: Iterable[str], note: str | None = None, dry_run: bool = False
    ) -> SentBack:
        """Send operational items back to the field, to be calibrated afresh."""
        url = path("calibrations", calibration, "bank", "recalibrations")
        body = Recalibration(items=list(items), note=note)
        return self.call(SentBack, "POST", url, body, params={"dry_run": dry_run})

    def revise_bank(
        self,
        calibration: str,
        items: Iterable[BankChange | OperationalItem] = (),
        remove: Iterable[str] = (),
        note: str | None = None,
        dry_run: bool = False,
    ) -> BankRevisionAccepted:
        """Only the fields that were set change: `BankChange(id="op1", b=0.4)` keeps a and c."""
        body = BankRevision.model_validate({"items": [*items], "remove": [*remove], "note": note})
        url = path("calibrations", calibration, "bank")
        return self.call(BankRevisionAccepted, "PATCH", url, body, params={"dry_run": dry_run})

    def create_key(
        self, role: Role, calibrations: list[str] | None = None, label: str | None = None
    ) -> NewKey:
        """The one call that is never retried, since a repeat would make a second key."""
        body = KeyCreate(role=role, calibrations=calibrations, label=label)
        return self.call(NewKey, "POST", path("keys"), body, repeatable=False)

    def keys(self) -> list[KeyState]:
        return self.call(KeyList, "GET", path("keys")).keys

    def revoke_key(self, key_id: str) -> None:
        self.send("DELETE", path("keys", key_id))

    def audit(self, calibration: str | None = None) -> list[AuditEntry]:
        pages = self.pages(AuditPage, path("audit"), calibration=calibration)
        return [entry for page in pages for entry in page.entries]
