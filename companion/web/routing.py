"""How a route is written: a plain function from a `Call` to its answer, run off the event loop."""

import asyncio
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from companion.locale import LANGUAGES
from companion.web.backend import Backend, Snapshot
from companion.web.gate import Access, Gate
from companion.web.problems import Problem, problem_of
from companion.web.view import public_state

__all__ = ["Access", "Call", "Problem", "Route", "download", "get", "post"]

USUAL_LIMIT = 16_000
BODY_SECONDS = 60

T = TypeVar("T")


def language_of(request: Request) -> str:
    """The language of the page that asks. A script names none, and gets English."""
    language = request.headers.get("companion-language") or request.query_params.get("lang")
    return language if language in LANGUAGES else "en"


@dataclass(frozen=True)
class Call:
    backend: Backend
    gate: Gate
    request: Request
    body: bytes

    @property
    def path(self) -> dict[str, Any]:
        return self.request.path_params

    def query(self, name: str, default: str = "") -> str:
        return self.request.query_params.get(name, default)

    @property
    def language(self) -> str:
        return language_of(self.request)

    @property
    def seen(self) -> str | None:
        """The version of the game that the request was made on, if it says."""
        version = self.request.headers.get("if-match", "*").removeprefix("W/").strip('"')
        return None if version == "*" else version

    def json(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Problem(400, f"The request is not as expected: {error}", "unreadable") from None


def answer_with(value: object) -> Response:
    """A `Snapshot` is told as the public state, and anything but a `Response` as JSON."""
    if isinstance(value, Response):
        return value
    headers = None
    if isinstance(value, Snapshot):
        headers = {"ETag": f'"{value.version}"'}
        value = public_state(value)
    return Response(msgspec.json.encode(value), headers=headers, media_type="application/json")


def download(contents: bytes | str, name: str, media_type: str) -> Response:
    """`name` is ours, never a user's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(contents, headers=headers, media_type=media_type)


@dataclass(frozen=True)
class Route:
    method: str
    path: str  # as Starlette spells it: /api/page/games/{number:int}
    handler: Callable[[Call], object]
    access: Access
    limit: int = 0

    async def answer(self, backend: Backend, gate: Gate, request: Request) -> Response:
        try:
            gate.require(request, self.access)
            call = Call(backend, gate, request, await self._body(request))
            return await asyncio.to_thread(lambda: answer_with(self.handler(call)))
        except Exception as error:
            return problem_of(error, language_of(request)).response()

    async def _body(self, request: Request) -> bytes:
        too_big = Problem(413, f"The body may be {self.limit:,} bytes at most.", "too-big")
        if int(request.headers.get("content-length", 0)) > self.limit:
            raise too_big
        body = io.BytesIO()  # which gives its bytes up without copying them
        try:
            async with asyncio.timeout(BODY_SECONDS):
                async for chunk in request.stream():
                    body.write(chunk)
                    if body.tell() > self.limit:
                        raise too_big
        except (TimeoutError, ClientDisconnect):
            raise Problem(408, "The body did not arrive whole.", "unreadable") from None
        return body.getvalue()


def get(path: str, handler: Callable[[Call], object], access: Access = Access.ANYONE) -> Route:
    return Route("GET", path, handler, access)


def post(
    path: str,
    handler: Callable[[Call], object],
    access: Access = Access.PAIRED,
    limit: int = USUAL_LIMIT,
) -> Route:
    return Route("POST", path, handler, access, limit)
