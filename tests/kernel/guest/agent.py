"""The test's hands inside the guest. Each line from the host calls one of these functions."""

import http.client
import json
import os
import socket
import subprocess
import time
import traceback
from contextlib import contextmanager
from pathlib import Path

GADGETS = Path("/sys/kernel/config/usb_gadget")
# The report descriptor of a boot keyboard, less its lights.
KEYBOARD = bytes.fromhex(
    "0501 0906 a101 0507 19e0 29e7 1500 2501 7501 9508 8102 9501 7508 8103"
    "9506 7508 1500 2565 0507 1900 2965 8100 c0"
)


def run(script):
    done = subprocess.run(
        ["bash", "-ec", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return done.returncode, done.stdout


def exists(pattern):
    return any(Path("/").glob(pattern.lstrip("/")))


@contextmanager
def network(name):
    with open("/proc/self/ns/net") as own, open(f"/run/netns/{name}" if name else own.name) as new:
        os.setns(new)
        try:
            yield
        finally:
            os.setns(own)


def ask(address, path, body, headers, where):
    """The status and the text of the answer. The status is 0 if none came."""
    connection = http.client.HTTPConnection(address, timeout=60)
    try:
        with network(where):
            connection.connect()
        method = "GET" if body is None else "POST"
        connection.request(method, path, body and body.encode(), headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode(errors="replace")
    except (OSError, http.client.HTTPException) as error:
        return 0, str(error)
    finally:
        connection.close()


listeners = []


def listen(port, where):
    with network(where):
        listeners.append(socket.create_server(("", port)))


def reaches(host, port, where):
    try:
        with network(where), socket.create_connection((host, port), 5):
            return True
    except OSError:
        return False


def find_name(name, where):
    """Asks by multicast DNS, as a phone does. The answer ends with the address."""
    labels = b"".join(bytes([len(part)]) + part.encode() for part in name.split("."))
    with network(where), socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.settimeout(5)
        query = bytes.fromhex("0001 0000 0001 0000 0000 0000") + labels + b"\0\0\1\0\1"
        asker.sendto(query, ("224.0.0.251", 5353))
        try:
            return socket.inet_ntoa(asker.recv(512)[-4:])
        except TimeoutError:
            return None


def press(pin, seconds):
    pull = Path(f"/sys/bus/gpio/devices/gpiochip0/sim_gpio{pin}/pull")
    pull.write_text("pull-down")
    time.sleep(seconds)
    pull.write_text("pull-up")


def plug_in(port, product):
    """A USB keyboard at the far end of one of dummy_hcd's cables."""
    gadget = GADGETS / f"port{port}"
    if not gadget.exists():
        for folder in ("strings/0x409", "configs/c.1", "functions/hid.0"):
            (gadget / folder).mkdir(parents=True)
        (gadget / "idVendor").write_text("0x1209")
        (gadget / "idProduct").write_text(hex(port + 1))
        (gadget / "strings/0x409/product").write_text(product)
        for name, value in {"subclass": "1", "protocol": "1", "report_length": "8"}.items():
            (gadget / "functions/hid.0" / name).write_text(value)
        (gadget / "functions/hid.0/report_desc").write_bytes(KEYBOARD)
        (gadget / "configs/c.1/hid.0").symlink_to(gadget / "functions/hid.0")
    (gadget / "UDC").write_text(f"dummy_udc.{port}")


def pull_out(port):
    (GADGETS / f"port{port}/UDC").write_text("\n")


def type_keys(port, usages, seconds):
    minor = (GADGETS / f"port{port}/functions/hid.0/dev").read_text().strip().partition(":")[2]
    with open(f"/dev/hidg{minor}", "wb", buffering=0) as cable:
        for usage in usages:
            for held in (usage, 0):
                cable.write(bytes([0, 0, held, 0, 0, 0, 0, 0]))
                time.sleep(seconds)


def serve():
    with open(next(Path("/dev").glob("vport*p1")), "r+b", buffering=0) as port:
        port.write(b'["ready", null]\n')
        for line in open(port.fileno(), "rb", closefd=False):  # noqa: SIM115
            function, *arguments = json.loads(line)
            try:
                answer = "done", globals()[function](*arguments)
            except Exception:
                answer = "failed", traceback.format_exc()
            unsent = json.dumps(answer).encode() + b"\n"
            while unsent:
                unsent = unsent[port.write(unsent) :]


if __name__ == "__main__":
    serve()
