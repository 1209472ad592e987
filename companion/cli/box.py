"""`companion box`: the owner's box, in and out of files. The console may keep running."""

import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from companion.box.faults import Fault, excerpt
from companion.box.lists.exporting import as_csv
from companion.box.lists.importing import Report, merge, undone, what_changed
from companion.box.lists.reading import read_sheets
from companion.box.lists.sheets import MAX_BYTES
from companion.box.model import Box
from companion.box.saving import FORMAT, MAX_BOX_FILE_BYTES, read_box, write_box
from companion.cli.options import data_folder, data_option, plain_errors
from companion.store.earlier_boxes import imports, read_import, replace_box, undoable
from companion.store.files import write_whole
from companion.store.photos import load_photo
from companion.store.recovery import command_store, has_data
from companion.store.store import OWN, Store

_UNCHANGED = "Nothing was changed."


@click.group()
def box() -> None:
    """Put the events of your box in, or move the box to another table."""


@box.command("import")
@click.argument("file", type=click.File("rb"))
@data_option
def import_(file: BinaryIO, data: Path | None) -> None:
    """Merge a list of events (xlsx, xls, ods, CSV or TSV) into the box, by number."""
    reports: list[Report] = []

    def change(old: Box) -> Box:
        new, report = merge(old, sheets)
        if report.faults:
            lines = [*map(str, report.faults), *_doubts(report), _UNCHANGED]
            raise click.ClickException("\n".join(lines))
        reports.append(report)
        kept.enter_context(undoable(imports(store.folder, store.box_name), what_changed(old, new)))
        return new

    with _refusals():
        sheets = read_sheets(file.read(MAX_BYTES + 1))
        with _opened(data) as store, ExitStack() as kept:
            store.edit_box(change)
    _tell(reports[0])


@box.command()
@data_option
def undo(data: Path | None) -> None:
    """Take back the last import. What has been edited since stays."""
    copies = imports(data_folder(data), OWN)
    if not (listed := copies.listed()):
        raise click.ClickException("There is no import to undo.")
    with _refusals(), _opened(data) as store:
        imported = read_import(copies, listed[0])
        edited = undone(store.load_box(), imported)[1]
        store.edit_box(lambda old: undone(old, imported)[0])
        copies.remove(listed[0])
    click.echo(f"Undid the import of these events: {_spans([c.number for c in imported.after])}")
    if edited:
        click.echo(f"These keep what was edited since: {_spans(edited)}")


@box.command()
@data_option
def export(data: Path | None) -> None:
    """Print the events as UTF-8 CSV."""
    click.echo(as_csv(_stored(data)[0]).encode(), nl=False)


@box.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def save(file: Path, data: Path | None) -> None:
    """Save the events, tags, equipment, map and photo in one file."""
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
    with _refusals():
        saved, photo = read_box(file.read(MAX_BOX_FILE_BYTES + 1))
        with _opened(data) as store:
            kept = replace_box(store, saved, photo)
    click.echo(f"Restored the {'sample ' * saved.sample}box: {_contents(saved)}.")
    if kept:
        click.echo(f"The box from before is kept as {kept}.")


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        with plain_errors():
            yield
    except Fault as fault:
        raise click.ClickException(f"{fault} {_UNCHANGED}") from fault


def _opened(data: Path | None) -> AbstractContextManager[Store]:
    return command_store(data_folder(data), lambda words: click.echo(words, err=True))


def _stored(data: Path | None) -> tuple[Box, bytes | None]:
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


def _contents(saved: Box) -> str:
    tags = sum(len(card.tags) for card in saved.cards) + sum(len(i.tags) for i in saved.items)
    fields = len(saved.map.fields) if saved.map else 0
    counts = {"event": len(saved.cards), "tag": tags, "item": len(saved.items), "field": fields}
    told = ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counts.items())
    return told + " and a photo" * bool(saved.photo)


def _tell(report: Report) -> None:
    added, changed = len(report.added), len(report.changed)
    click.echo(f"Events: {added} added, {changed} changed, {report.unchanged} unchanged.")
    if report.added:
        click.echo(f"Added: {_spans(report.added)}")
    for each in report.differences:
        was, now = (f'"{excerpt(text)}"' if text else "empty" for text in (each.was, each.now))
        click.echo(f"Changed event {each.event}, {each.column}: {was} -> {now}")
    for remark in report.remarks:
        click.echo(str(remark))
    for doubt in _doubts(report):
        click.echo(doubt)


def _doubts(report: Report) -> list[str]:
    told = "{} Taken as {}. The Box page offers another reading: {}."
    return [told.format(question.doubt, *question.options) for question in report.questions]


def _spans(numbers: Sequence[int]) -> str:
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
