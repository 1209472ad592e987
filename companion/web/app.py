"""All the routes, behind the guards that every request meets."""

from functools import partial

from starlette import routing
from starlette.requests import Request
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
    ranger_routes,
)
from companion.web.desk import Desk
from companion.web.gate import Gate
from companion.web.problems import Problem
from companion.web.push import Hub

ROUTES = [
    *game_routes.ROUTES,
    *panel_routes.ROUTES,
    *access_routes.ROUTES,
    *backup_routes.ROUTES,
    *box_routes.ROUTES,
    *photo_routes.ROUTES,
    *ranger_routes.ROUTES,
    *history_routes.ROUTES,
    *page_routes.ROUTES,
]

_POLICY = (
    b"default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    b"form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY,
    b"cross-origin-resource-policy": b"same-origin",
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"cache-control": b"no-store",
}


def make_app(desk: Desk, gate: Gate, hub: Hub) -> ASGIApp:
    routes = [
        routing.Route(route.path, partial(route.answer, desk, gate), methods=[route.method])
        for route in ROUTES
    ]
    routes.append(routing.Route("/api/page/live", hub, methods=["GET"]))

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        known = False
        for route in routes:
            match, found = route.matches(scope)
            if match is routing.Match.FULL:
                return await route.handle({**scope, **found}, receive, send)
            known |= match is routing.Match.PARTIAL
        if known:
            raise Problem(405, f"This route does not take {scope['method']}.", "no-route")
        raise Problem(404, "There is no such route.", "no-route")

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in message["headers"]}
                usual = (header for header in _HEADERS.items() if header[0] not in own)
                message["headers"] = [*message["headers"], *usual]
            await send(message)

        try:
            gate.require_own_site(Request(scope))
            await dispatch(scope, receive, send_guarded)
        except Problem as problem:
            await problem.response()(scope, receive, send_guarded)

    return app
