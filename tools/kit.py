"""Builds the kit: what is copied onto a card's boot partition to install the console offline."""

import argparse
import hashlib
import json
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime
from email import message_from_bytes
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion.console.font import BOLD, SMALL

ROOT = Path(__file__).resolve().parents[1]
NAME = "ranger-companion"
KIT = ROOT / "dist" / f"{NAME}-kit.zip"
PIP = "pip>=25,<27"
# The Pythons of Raspberry Pi OS Bookworm and Trixie, each with the minor version of its glibc.
PYTHONS = {"3.11": 36, "3.13": 41}

# Each step's Czech and English, and how full its bar is. A failure has a second line instead.
STEPS = {
    "preparing": ("Připravuji kartu", "Preparing the card", 10),
    "restarting": ("Restartuji", "Restarting", 20),
    "installing": ("Instaluji, vyčkejte", "Installing, please wait", 40),
    "checking": ("Kontroluji", "Checking", 75),
    "starting": ("Spouštím", "Starting", 90),
}
FAILURES = {
    "failed": ("Instalace selhala", "Zpráva je na kartě", "Install failed", "See the card's log"),
    "damaged": ("Sada je poškozená", "Zkopírujte ji znovu", "The kit is damaged", "Copy it again"),
}
# systemd/progress.py needs this many empty columns at each side.
MARGIN = 4


def frame(lines: Iterable[tuple[str, bool]], percent: int | None = None) -> bytes:
    """Centred lines of text, some of them bold, over a bar."""
    columns = [0] * 128
    for row, (text, bold) in enumerate(lines):
        drawn = (BOLD if bold else SMALL).columns(text)
        if len(drawn) > 128 - 2 * MARGIN:
            raise ValueError(f"too wide for the display: {text}")
        for x, column in enumerate(drawn, (128 - len(drawn)) // 2):
            columns[x] |= column << (16 * row + 1)
    if percent is not None:
        bar = range(MARGIN, 128 - MARGIN)
        for x in bar:
            full = x == bar[-1] or x - MARGIN <= len(bar) * percent // 100
            columns[x] |= (0b11111111 if full else 0b10000001) << 53
    return bytes(column >> (8 * page) & 0xFF for page in range(8) for column in columns)


def progress_screens() -> dict[str, dict[str, str]]:
    screens = {}
    for step, (czech, english, percent) in STEPS.items():
        lines = [("Ranger Companion", True), (czech, False), (english, False)]
        screens[step] = {
            "text": f"Ranger Companion [{'#' * (percent // 5):.<20}] {czech} / {english}",
            "frame": frame(lines, percent).hex(),
        }
    for step, words in FAILURES.items():
        screens[step] = {
            "text": "Ranger Companion: {}. {}. / {}. {}: ".format(*words)
            + f"{NAME}-install-log.txt",
            "frame": frame((text, row % 2 == 0) for row, text in enumerate(words)).hex(),
        }
    return screens


def pip(*words: str | Path) -> None:
    command = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *words]
    if subprocess.run(command).returncode:
        sys.exit("The kit could not be built: pip failed, as it says above.")


def unmet(wheels: Iterable[Path], environment: dict[str, str]) -> list[str]:
    """What these wheels require on the target and is not among them."""
    present, required = set(), []
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            path = min((n for n in archive.namelist() if n.endswith("-info/METADATA")), key=len)
            metadata = message_from_bytes(archive.read(path))
        present.add(canonicalize_name(metadata["Name"]))
        required += map(Requirement, metadata.get_all("Requires-Dist", []))
    return [
        f"{each.name}{each.specifier}"
        for each in required
        if canonicalize_name(each.name) not in present
        and (each.marker is None or each.marker.evaluate(environment | {"extra": ""}))
    ]


def download(folder: Path, machine: str, python: str) -> list[Path]:
    """pip judges markers by the Python that runs it, so what the target alone needs is added."""
    platforms = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, PYTHONS[python] + 1))]
    target = [f"--python-version={python}", *(f"--platform={p}_{machine}" for p in platforms)]
    environment = {"python_version": python, "python_full_version": f"{python}.2"}
    environment |= {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}
    environment |= {"platform_machine": machine}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [*project["dependencies"], PIP]
    while wanted:
        pip("download", "--only-binary=:all:", "--dest", folder, *target, *wanted)
        wanted = unmet(folder.iterdir(), environment)
    return list(folder.iterdir())


def pack(path: Path, wheels: Iterable[Path], machine: str, built: datetime) -> None:
    files = {f"wheels/{wheel.name}": wheel.read_bytes() for wheel in wheels}
    for file in (ROOT / "systemd").iterdir():
        if file.is_file() and not file.name.startswith("."):
            # A checkout on Windows may have line ends that no shell accepts.
            files[f"systemd/{file.name}"] = file.read_bytes().replace(b"\r\n", b"\n")
    top = {"vendor-data": files.pop("systemd/vendor-data")}
    top[f"{NAME}.txt"] = (ROOT / "companion" / "card" / f"{NAME}.txt").read_bytes()
    files["systemd/progress.json"] = json.dumps(progress_screens()).encode()
    files["BUILT"] = f"{built:%Y-%m-%dT%H:%M:%SZ} {machine}\n".encode()
    sums = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    files["SHA256SUMS"] = "".join(sums).encode()
    top |= {f"{NAME}/{name}": content for name, content in files.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(unfinished := path.with_suffix(".part"), "w") as archive:
        for name, content in sorted(top.items()):
            entry = zipfile.ZipInfo(name, built.timetuple()[:6])
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    unfinished.replace(path)


def build(path: Path = KIT, machine: str = "aarch64") -> None:
    with TemporaryDirectory() as scratch:
        pip("wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        wheels = list(Path(scratch).iterdir())
        for python in PYTHONS:
            wheels += download(Path(scratch, python), machine, python)
        pack(path, wheels, machine, datetime.now(UTC))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--machine", default="aarch64", help="what `uname -m` says on the target")
    parser.add_argument("--output", type=Path, default=KIT)
    options = parser.parse_args()
    build(options.output, options.machine)
    print(f"{options.output}: unpack it onto the card's boot partition.")
