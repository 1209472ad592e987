"""`companion pair`."""

import io
import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

import click
import segno

from companion.cli.options import data_folder, data_option, plain_errors
from companion.web.contact import KEY_HEADER, Contact, read_contact

_PATIENCE = 20


@click.command()
@data_option
def pair(data: Path | None) -> None:
    """Print a QR code that pairs a phone with the running table."""
    folders = [data] if data else [data_folder(None), data_folder(None, virtual=True)]
    with plain_errors():
        contacts = [contact for contact in map(read_contact, folders) if contact]
    invitation = next(filter(None, map(_invitation, contacts)), None)
    if invitation is None:
        raise click.ClickException(
            f"No table is running on the data in {folders[0]}. "
            "Start one, or name its folder with --data."
        )
    if not invitation["open"]:
        click.echo("Only this machine can reach the table: run it with --host 0.0.0.0.", err=True)
    print_invitation(str(invitation["address"]))


def print_invitation(address: str) -> None:
    drawn = io.StringIO()
    segno.make_qr(address, error="l").terminal(drawn, border=2, compact=True)
    # The blocks are the light squares, so they must be light in a white terminal too.
    for line in drawn.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")
    click.echo("Scan this within ten minutes to pair one phone, or open:")
    click.echo(address)


def _invitation(contact: Contact) -> dict[str, object] | None:
    """None if the file was left by a table that has stopped."""
    try:
        with closing(HTTPConnection(urlsplit(contact.address).netloc, timeout=_PATIENCE)) as table:
            table.request("POST", "/api/page/invitation", headers={KEY_HEADER: contact.key})
            answer = table.getresponse()
            return json.load(answer) if answer.status == 200 else None
    except (OSError, HTTPException, ValueError):
        return None
