"""`calibrant keys`: making, listing and revoking API keys."""

from datetime import datetime
from typing import Annotated, Literal

import typer

from calibrant.cli._service import Url, connect
from calibrant.cli._tables import print_table

app = typer.Typer()
keys = typer.Typer(help="Make, list and revoke API keys.", no_args_is_help=True)
app.add_typer(keys, name="keys")


@keys.command()
def create(
    role: Annotated[
        Literal["delivery", "viewer", "admin"],
        typer.Option(
            help="delivery sends examinees, viewer only reads, and admin does everything."
        ),
    ] = "delivery",
    calibration: Annotated[
        list[str] | None, typer.Option(help="Limit the key to this one. Repeatable.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="What the key is for.")] = None,
    url: Url = None,
) -> None:
    """Make a key. Only the key goes to standard output, and it is never shown again."""
    with connect(url) as client:
        made = client.create_key(role, calibration or None, label)
    typer.echo(f"Made the {made.role} key with id {made.id}. It is shown only now:", err=True)
    typer.echo(made.key)


@keys.command("list")
def list_keys(url: Url = None) -> None:
    """List the keys, without their secrets. Times are UTC."""
    with connect(url) as client:
        rows = [
            [
                key.id,
                key.role,
                key.label,
                ", ".join(key.calibrations or ["all"]),
                _minute(key.created_at),
                _minute(key.revoked_at),
            ]
            for key in client.keys()  # noqa: SIM118
        ]
    print_table(["id", "role", "label", "calibrations", "created", "revoked"], rows)


@keys.command()
def revoke(
    key_id: Annotated[str, typer.Argument(metavar="ID", help="The key's id, not the key.")],
    url: Url = None,
) -> None:
    """Revoke a key, by the id that `keys list` shows."""
    with connect(url) as client:
        client.revoke_key(key_id)
    typer.echo(f"Revoked {key_id}.")


def _minute(time: datetime | None) -> str | None:
    return None if time is None else f"{time:%Y-%m-%d %H:%M}"
