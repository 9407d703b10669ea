"""Where the server listens, which names it answers to, and the address that it gives to guests."""

import ipaddress
import socket
from dataclasses import dataclass
from functools import lru_cache
from typing import Final
from urllib.parse import urlsplit

import psutil

LOOPBACK: Final = "127.0.0.1"
EVERYWHERE: Final = "0.0.0.0"

# Containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL: Final = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


@dataclass(frozen=True)
class Site:
    """The server as browsers find it.

    Attributes:
        host: What it listens on.
        url: Its address behind a proxy, if it has one.
    """

    host: str
    port: int
    url: str | None = None

    @property
    def own_url(self) -> str:
        """For a browser on this computer."""
        return self._url_of({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.host, self.host))

    def guest_urls(self) -> list[str]:
        """For other devices, the likeliest first. Empty if they cannot reach it."""
        if self.url:
            return [self.url]
        if is_loopback(self.host):
            return []
        hosts = lan_addresses() if self.host in (EVERYWHERE, "::") else [self.host]
        return [self._url_of(host) for host in hosts]

    def answers_to(self, host_header: str) -> bool:
        """Another site can point a name of its own at this computer, and then read its answers."""
        name = host_name(host_header)
        if is_loopback(name) or (self.url and name == urlsplit(self.url).hostname):
            return True
        if is_loopback(self.host):
            return False
        computer = socket.gethostname().lower().removesuffix(".local")
        own_names = (self.host.lower(), computer, f"{computer}.local")
        return _as_ip(name) is not None or name in own_names

    def _url_of(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


@lru_cache(maxsize=256)
def host_name(host_header: str) -> str:
    """Without the port. Empty unless the header is a host and perhaps a port, and no more."""
    try:
        parts = urlsplit(f"//{host_header}")
        plain = parts.netloc == host_header and parts.username is None and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "") if plain else ""


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    address = _as_ip(host)
    return address.is_loopback if address else host == "localhost"


def lan_addresses() -> list[str]:
    """From the list of interfaces, so that no packet is sent. Home networks come first."""
    states, found = psutil.net_if_stats(), []
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family != socket.AF_INET or interface not in states:
                continue
            address = ipaddress.IPv4Address(entry.address)
            if states[interface].isup and not (address.is_loopback or address.is_link_local):
                virtual = interface.lower().startswith(_VIRTUAL)
                found.append((virtual, not address.is_private, entry.address))
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
