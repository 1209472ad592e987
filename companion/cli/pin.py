"""`companion pin reset`."""

from functools import partial
from pathlib import Path

import click

from companion.cli.options import data_folder, data_option, plain_errors
from companion.store.recovery import command_store, has_data
from companion.table.table import Table


@click.group()
def pin() -> None:
    """The kiosk's PIN."""


@pin.command()
@data_option
def reset(data: Path | None) -> None:
    """Forget the PIN and leave kiosk mode. The console may keep running."""
    folder = data_folder(data)
    with plain_errors():
        if not has_data(folder):
            raise click.ClickException(f"There is no data in {folder}.")
        with command_store(folder, partial(click.echo, err=True)) as store:
            table = Table(settings=store.load_settings())
            store.save(table, table.with_settings(pin="", wrong_pins=0, kiosk=False))
    click.echo("The PIN is forgotten and kiosk mode is off. Switching it on asks for a new PIN.")
