"""What takes long to make for the kernel test: a kernel, and Debian roots. Each is cached."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from tests.support.outside import missing, program

HERE = Path(__file__).parent
CACHE = user_cache_path("ranger-companion")
KERNEL_SOURCE = Path("/usr/src/linux-source-6.12.tar.xz")
ENVIRON = os.environ | {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}

# Only packages that Raspberry Pi OS Lite has too.
INSTALLER_NEEDS = "systemd,systemd-sysv,libpam-systemd,udev,dbus,polkitd,python3-venv"
GUEST_NEEDS = (
    f"{INSTALLER_NEEDS},cloud-init,netplan.io,network-manager,wpasupplicant,dnsmasq-base,nftables,"
    "iw,iproute2,avahi-daemon,udisks2,dosfstools,e2fsprogs,sudo,kmod,procps,kbd,cron,logrotate,"
    "systemd-timesyncd,wireless-regdb,curl,libpython3-dev"
)


def run(*command, **options):
    done = subprocess.run(
        [str(word) for word in command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        **{"env": ENVIRON} | options,
    )
    assert done.returncode == 0, f"{command}\n{done.stdout[-5000:]}"
    return done.stdout


def cached(name, recipe, make):
    """The file or folder that `make` writes. It is made again when its recipe changes."""
    path = CACHE / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:10]}"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        scratch = CACHE / f"{name}-unfinished"
        run("rm", "-rf", "--one-file-system", scratch)
        make(scratch)
        scratch.rename(path)
    return path


def kernel():
    wanted, bus = HERE / "kernel.config", HERE / "display_bus.c"

    def build(image):
        if not KERNEL_SOURCE.exists():
            missing(KERNEL_SOURCE, "apt install linux-source-6.12 flex bison bc libelf-dev")
        tree = CACHE / "linux-source-6.12"
        if not (tree / ".config").exists():
            run("tar", "xf", KERNEL_SOURCE, "-C", CACHE)
        shutil.copy(bus, tree / "drivers/i2c")
        makefile, line = tree / "drivers/i2c/Makefile", "obj-y += display_bus.o\n"
        makefile.write_text(makefile.read_text().removesuffix(line) + line)
        run("make", "tinyconfig", cwd=tree)
        run("scripts/kconfig/merge_config.sh", ".config", wanted, cwd=tree)
        asked = {line for line in wanted.read_text().splitlines() if line.endswith("=y")}
        assert asked - set((tree / ".config").read_text().splitlines()) == set()
        run("make", f"-j{os.cpu_count()}", "bzImage", cwd=tree)
        shutil.copy(tree / "arch/x86/boot/bzImage", image)

    return cached("kernel", wanted.read_text() + bus.read_text(), build)


def debian(suite, architecture, packages):
    def build(root):
        if os.geteuid() != 0:
            missing("root", "run `sudo make test-kernel`")
        (debs := CACHE / "debs").mkdir(exist_ok=True)
        options = [f"--arch={architecture}", f"--include={packages}", f"--cache-dir={debs}"]
        debootstrap = program("debootstrap", how="apt install debootstrap")
        if architecture == "amd64":
            run(debootstrap, "--variant=minbase", *options, suite, root)
        else:  # Emulating the packages' own scripts takes long, so they are only unpacked.
            run(debootstrap, "--variant=minbase", "--foreign", *options, suite, root)
            unpack = 'dpkg-deb --fsys-tarfile "$0" | tar -x --keep-directory-symlink -C "$1"'
            for package in root.glob("var/cache/apt/archives/*.deb"):
                run("sh", "-c", unpack, package, root)
            for name in ("passwd", "group"):
                shutil.copy(root / f"usr/share/base-passwd/{name}.master", root / "etc" / name)
            if (proc := root / "proc").is_symlink():  # as debootstrap leaves it in a container
                proc.unlink()
                proc.mkdir()
        run("sh", "-c", 'rm -f "$0"/var/cache/apt/archives/*.deb', root)

    return cached(f"{suite}-{architecture}", packages, build)


def lgpio(root):
    """The real lgpio for this root's Python. Debian lacks it, and PyPI has no wheel for 3.13."""
    requirement = "lgpio==0.2.2.0"

    def build(folder):
        swig = program("swig", how="apt install swig")
        with TemporaryDirectory() as scratch:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary=lgpio"]
            run(*pip, "--dest", scratch, requirement)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                archive.extractall(scratch, filter="data")
            source = next(Path(scratch).glob("*/lgpio.i")).parent
            run(swig, "-python", "-Isrc", "lgpio.i", cwd=source)
            headers = next(root.glob("usr/include/python3.*"))
            includes = ["-Isrc", f"-I{headers}", "-idirafter", root / "usr/include"]
            files = ["lgpio_wrap.c", "src/rgpiod.c", *source.glob("src/lg*.c")]
            folder.mkdir()
            library = ["-shared", "-fPIC", "-O1", "-pthread", "-o", folder / "_lgpio.so"]
            run("gcc", *library, *includes, *files, cwd=source)
            shutil.copy(source / "lgpio.py", folder)

    return cached("lgpio", requirement + root.name, build)
