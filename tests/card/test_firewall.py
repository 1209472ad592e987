"""The real rules on this kernel, between three network namespaces that have no way out."""

import os
import subprocess
import sys

import pytest

from companion.card.network import firewall
from companion.card.settings import CardFile
from tests.support.outside import program

SERVER = """
import socket, sys, time
listeners = [socket.create_server(("", int(port))) for port in sys.argv[1:]]
print(flush=True)
time.sleep(60)
"""
CLIENT = """
import socket, sys
for place in sys.argv[1:]:
    host, port = place.split(":")
    try:
        socket.create_connection((host, int(port)), 1).close()
        print(place)
    except OSError:
        pass
"""
WIRING = """
ip link add name wlan0 type veth peer name own netns {phone}
ip link add name eth0 type veth peer name own netns {office}
ip address add 10.42.17.1/24 dev wlan0; ip link set wlan0 up
ip address add 192.0.2.1/24 dev eth0; ip link set eth0 up
ip route add 198.51.100.0/24 dev wlan0
echo 1 >/proc/sys/net/ipv4/ip_forward
"""
JOINING = (
    "ip address add {0} dev own; ip link set own up; ip route add default via {1} dev own onlink"
)
TABLE, SSH, OFFICE = "10.42.17.1:80", "10.42.17.1:22", "192.0.2.2:445"


def inside(machine):
    return ["nsenter", f"--target={machine.pid}", "--user", "--net", "--preserve-credentials"]


def run(machine, *command, **more):
    return subprocess.check_output([*inside(machine), *command], text=True, **more)


def reached(machine, *places):
    return run(machine, sys.executable, "-IS", "-c", CLIENT, *places).split()


@pytest.fixture
def machine(monkeypatch):
    monkeypatch.setenv("PATH", "/usr/sbin", prepend=os.pathsep)
    probe = [program("unshare", how="apt install util-linux"), "-Urn"]
    probe += [program("nft", how="apt install nftables"), "list", "ruleset"]
    if subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("this kernel or container allows no firewall in a user's namespace")
    started = []

    def start(*ports):
        way = [*inside(started[0]), "unshare", "-n"] if started else ["unshare", "-Urn"]
        command = [*way, sys.executable, "-IS", "-c", SERVER, *ports]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE))
        started[-1].stdout.readline()
        return started[-1]

    yield start
    for each in started:
        each.kill()
        each.communicate()


@pytest.mark.parametrize(
    ("address", "guests"),
    [("10.42.17.50/24", []), ("198.51.100.7/24", ["wlan0"])],
    ids=["before the dispatcher has run", "with an address of its own choosing"],
)
def test_a_guest_reaches_the_table_and_nothing_else(machine, address, guests):
    console, phone, office = machine("8017", "22"), machine(), machine("445")
    run(console, "sh", "-ec", WIRING.format(phone=phone.pid, office=office.pid))
    run(phone, "sh", "-ec", JOINING.format(address, "10.42.17.1"))
    run(office, "sh", "-ec", JOINING.format("192.0.2.2/24", "192.0.2.1"))
    assert reached(phone, TABLE, SSH, OFFICE) == [SSH, OFFICE]

    for _ in range(2):  # as after an upgrade
        run(console, "nft", "-f", "-", input=firewall(CardFile(port=8017), guests))
    assert reached(phone, TABLE, SSH, OFFICE, "192.0.2.1:22") == [TABLE]
    assert reached(office, "192.0.2.1:80", "192.0.2.1:22") == ["192.0.2.1:80", "192.0.2.1:22"]
