"""All the routes, behind the guards that every request meets."""

from functools import partial

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.web import (
    access_routes,
    backup_routes,
    box_routes,
    game_routes,
    history_routes,
    page_routes,
    panel_routes,
    photo_routes,
    plain_pages,
    settings_routes,
    setup_routes,
)
from companion.web.backend import Backend
from companion.web.gate import Gate, WrongName, reached_at
from companion.web.problems import Problem, problem_of
from companion.web.push import Hub

ROUTES = [
    *game_routes.ROUTES,
    *panel_routes.ROUTES,
    *access_routes.ROUTES,
    *backup_routes.ROUTES,
    *box_routes.ROUTES,
    *photo_routes.ROUTES,
    *setup_routes.ROUTES,
    *history_routes.ROUTES,
    *settings_routes.ROUTES,
    *page_routes.ROUTES,
]

_POLICY = (
    f"default-src 'self'; script-src 'self' {page_routes.START_HASH}; "
    "img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
# A backup is too big for a Pi Zero to compress while somebody waits.
_NOT_COMPRESSED = (*DEFAULT_EXCLUDED_CONTENT_TYPES, "application/vnd.sqlite3")


class _Guards:
    """Turns away other sites, and gives every answer the headers that keep a page safe."""

    def __init__(self, app: ASGIApp, backend: Backend, gate: Gate) -> None:
        self._app = app
        self._backend = backend
        self._gate = gate

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A browser may keep the pages' files, but must ask whether they have changed.
        caching = "no-cache" if scope["path"].startswith("/pages/") else "no-store"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (*_HEADERS.items(), ("cache-control", caching)):
                    headers.setdefault(name, value)
            await send(message)

        answer = self._refusal(Request(scope)) or self._app
        await answer(scope, receive, send_guarded)

    def _refusal(self, request: Request) -> ASGIApp | None:
        try:
            self._gate.require_own_site(request)
        except Problem as problem:
            if isinstance(problem, WrongName) and "text/html" in request.headers.get("accept", ""):
                path = request.scope["path"]
                address = reached_at(request) + (path if path in page_routes.PAGES else "/")
                return plain_pages.wrong_name(
                    self._backend.snapshot().language, problem.name, address
                )
            return problem.response()
        return None


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = (
            Problem(405, f"This route does not take {request.method}.", "no-route")
            if error.status_code == 405
            else Problem(404, "There is no such route.", "no-route")
        )
    return problem_of(error).response()


def make_app(backend: Backend, gate: Gate, hub: Hub) -> ASGIApp:
    routes: list[BaseRoute] = [
        Route(route.path, partial(route.answer, backend, gate), methods=[route.method])
        for route in ROUTES
    ]
    routes.append(Route("/api/page/live", hub, methods=["GET"]))
    routes.append(Mount("/pages", StaticFiles(directory=page_routes.FOLDER)))
    app = Starlette(
        routes=routes,
        middleware=[
            Middleware(_Guards, backend, gate),
            Middleware(GZipMiddleware, compresslevel=6, exclude_content_types=_NOT_COMPRESSED),
        ],
        exception_handlers={HTTPException: _refuse, Problem: _refuse},
    )
    app.router.redirect_slashes = False
    return app
