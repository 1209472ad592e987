"""`companion firmware install`."""

import click

from hardware.pico.install import InstallError, install_firmware


@click.group()
def firmware() -> None:
    """The program on the Pico, which drives the lights and the tag reader."""


@firmware.command()
@click.option("--port", metavar="DEVICE", help="The Pico's serial port, if several are plugged in.")
def install(port: str | None) -> None:
    """Copy this version's firmware to the Pico. Stop the console first."""
    try:
        click.echo(install_firmware(port))
    except InstallError as error:
        raise click.ClickException(str(error)) from error
