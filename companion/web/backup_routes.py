"""The download of a backup."""

from starlette.responses import Response

from companion.store.backups import snapshot
from companion.web.routing import Access, Call, download, get


def backup(call: Call) -> Response:
    return download(snapshot(call.desk.folder), "companion-backup.db", "application/vnd.sqlite3")


ROUTES = [get("/api/backup", backup, Access.PIN)]
