"""`companion box`: the owner's box, in and out of files. The console may keep running."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from companion.cli.options import data_folder, data_option, plain_errors
from companion.store.recovery import command_store, has_data

if TYPE_CHECKING:
    from companion.box.lists.importing import Report
    from companion.box.model import Box
    from companion.store.store import Store


@click.group()
def box() -> None:
    """Put the events of your box in, or move the box to another table."""


@box.command("import")
@click.argument("file", type=click.File("rb"))
@data_option
def import_(file: BinaryIO, data: Path | None) -> None:
    """Merge a list of events (CSV, TSV or xlsx) into the box, by number."""
    from companion.box.lists.importing import merge
    from companion.box.lists.limits import MAX_BYTES
    from companion.box.lists.reading import read_list

    reports: list[Report] = []

    def change(old: "Box") -> "Box":
        new, report = merge(old, entries, remarks)
        reports.append(report)
        return new

    with _refusals():
        entries, remarks = read_list(file.read(MAX_BYTES + 1))
        with _opened(data) as store:
            store.edit_box(change)
    _tell(reports[0])


@box.command()
@data_option
def export(data: Path | None) -> None:
    """Print the events as UTF-8 CSV."""
    from companion.box.lists.exporting import as_csv

    click.echo(as_csv(_stored(data)[0]).encode(), nl=False)


@box.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def save(file: Path, data: Path | None) -> None:
    """Save the events, tags, equipment, map and photo in one file."""
    from companion.box.model import Box
    from companion.box.saving import FORMAT, write_box
    from companion.store.backups_files import write_whole

    stored, photo = _stored(data)
    if stored == Box():
        raise click.ClickException(f"The box in {data_folder(data)} is empty: nothing to save.")
    try:
        if file.exists() and not _may_replace(file, FORMAT.encode()):
            raise click.ClickException(f"{file} exists and is not a saved box. Use another name.")
        write_whole(file.resolve(), write_box(stored, photo))
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    with suppress(KeyError, ValueError, OSError):  # under sudo, the file is still the caller's
        os.chown(file, int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"]))
    click.echo(f"Saved the box in {click.format_filename(file)}: {_contents(stored)}.")


@box.command()
@click.argument("file", type=click.File("rb"))
@data_option
def restore(file: BinaryIO, data: Path | None) -> None:
    """Replace the whole box with a saved one. The games stay."""
    from companion.box.lists.limits import MAX_BOX_FILE_BYTES
    from companion.box.saving import read_box
    from companion.store.photos import REPLACED_BOX, replace_box

    with _refusals():
        saved, photo = read_box(file.read(MAX_BOX_FILE_BYTES + 1))
        with _opened(data) as store:
            kept = replace_box(store, saved, photo)
    click.echo(f"Restored the {'sample ' * saved.sample}box: {_contents(saved)}.")
    if kept:
        click.echo(f"The box from before is kept as {data_folder(data) / REPLACED_BOX}.")


@contextmanager
def _refusals() -> Iterator[None]:
    from companion.box.faults import Fault

    try:
        with plain_errors():
            yield
    except Fault as fault:
        raise click.ClickException(f"{fault} Nothing was changed.") from fault


def _opened(data: Path | None) -> "AbstractContextManager[Store]":
    return command_store(data_folder(data), lambda words: click.echo(words, err=True))


def _stored(data: Path | None) -> "tuple[Box, bytes | None]":
    from companion.box.model import Box
    from companion.store.photos import load_photo

    with plain_errors():
        if not has_data(data_folder(data)):
            return Box(), None
        with _opened(data) as store:
            return store.load_box(), load_photo(store)


def _may_replace(file: Path, mark: bytes) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as old:
        start = old.read(100)
    return not start or mark in start


def _contents(saved: "Box") -> str:
    tags = sum(len(card.tags) for card in saved.cards) + sum(len(i.tags) for i in saved.items)
    fields = len(saved.map.fields) if saved.map else 0
    counts = {"event": len(saved.cards), "tag": tags, "item": len(saved.items), "field": fields}
    told = ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counts.items())
    return told + " and a photo" * bool(saved.photo)


def _tell(report: "Report") -> None:
    from companion.box.faults import excerpt

    added, changed = len(report.added), len(report.changed)
    click.echo(f"Events: {added} added, {changed} changed, {report.unchanged} unchanged.")
    if report.added:
        click.echo(f"Added: {_spans(report.added)}")
    for each in report.differences:
        was, now = (f'"{excerpt(text)}"' if text else "empty" for text in (each.was, each.now))
        click.echo(f"Changed event {each.event}, {each.column}: {was} -> {now}")
    for remark in report.remarks:
        click.echo(str(remark))


def _spans(numbers: Sequence[int]) -> str:
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
