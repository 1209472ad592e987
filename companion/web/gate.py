"""Who may do what: the Host and Origin guards, paired devices, and the kiosk's unlock."""

import secrets
import socket
import time
from collections.abc import Callable
from enum import Enum, auto
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import Request

from companion.web.backend import Backend
from companion.web.problems import Problem

DEVICE_COOKIE = "companion_device"
UNLOCK_COOKIE = "companion_unlock"
UNLOCK_SECONDS = 300


class Access(Enum):
    ANYONE = auto()
    PAIRED = auto()
    PIN = auto()  # paired and, in kiosk mode, unlocked


class WrongName(Problem):
    def __init__(self, name: str) -> None:
        self.name = name[:80]
        message = f"The table is not known as {self.name!r}: add that to web.names in its config."
        super().__init__(403, message, "foreign")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_this_machine(text: str, request: Request) -> bool:
    address = _address(text)
    own = _address((request.scope.get("server") or ("",))[0])
    return address is not None and (address.is_loopback or address == own)


def _host_name(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def reached_at(request: Request) -> str:
    """The table's own address that this request came to. It always passes the guard."""
    host, port = request.scope["server"]
    address = _address(host)
    name = f"[{address}]" if isinstance(address, IPv6Address) else address
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"


def token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.cookies.get(DEVICE_COOKIE, "")


class Gate:
    def __init__(
        self,
        backend: Backend,
        names: tuple[str, ...],
        *,
        pairing: bool,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._backend = backend
        self._pairing = pairing
        self._clock = clock
        machine = socket.gethostname().lower()
        self._names = {"localhost", "0.0.0.0", "::", machine, f"{machine.partition('.')[0]}.local"}
        self._names |= {_host_name(name) or name for name in names}
        self._unlocks: dict[str, tuple[float, str]] = {}  # until when, and under which PIN

    def require_own_site(self, request: Request) -> None:
        """Keep out other sites' pages, and names that a stranger has pointed at this address."""
        host = request.headers.get("host", "")
        name = _host_name(host)
        if name not in self._names and not _is_this_machine(name, request):
            raise WrongName(name)
        origin = request.headers.get("origin")
        own = (f"http://{host}".lower(), f"https://{host}".lower())
        if origin is not None and origin.lower() not in own:
            raise Problem(403, "Another site's page may not use the table.", "foreign")

    def is_paired(self, request: Request) -> bool:
        # What a proxy on this machine passes on has come from elsewhere.
        proxied = "forwarded" in request.headers or "x-forwarded-for" in request.headers
        client = request.client.host if request.client else ""
        if not self._pairing and not proxied and _is_this_machine(client, request):
            return True
        token = token_of(request)
        return bool(token) and self._backend.is_paired(token)

    def is_locked(self, request: Request) -> bool:
        settings = self._backend.snapshot().table.settings
        until, pin = self._unlocks.get(request.cookies.get(UNLOCK_COOKIE, ""), (0.0, ""))
        unlocked = self._clock() < until and pin == settings.pin
        return settings.kiosk and bool(settings.pin) and not unlocked

    def require(self, request: Request, access: Access) -> None:
        if access is not Access.ANYONE and not self.is_paired(request):
            raise Problem(403, "This device may only watch: pair it first.", "unpaired")
        if access is Access.PIN and self.is_locked(request):
            raise Problem(403, "The table is in kiosk mode: this needs the PIN.", "locked")

    def unlock(self, pin: str) -> str:
        """The value of a cookie that stands for the PIN for a short while."""
        self._backend.check_pin(pin)
        now, key = self._clock(), secrets.token_urlsafe(16)
        kept = {other: unlock for other, unlock in self._unlocks.items() if now < unlock[0]}
        stored = self._backend.snapshot().table.settings.pin
        self._unlocks = kept | {key: (now + UNLOCK_SECONDS, stored)}
        return key
