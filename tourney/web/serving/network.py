"""Where other devices can reach this server."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from tourney.settings import Settings

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "vmware",
    "hyper-v",
    "tun",
    "utun",
)


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the hall's network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append((is_virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def listens_everywhere(settings: Settings) -> bool:
    return settings.host in ("0.0.0.0", "::")


def own_address(settings: Settings) -> str:
    """The address to give out, looked up each time because a laptop changes networks."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    host = next(iter(local_addresses()), "localhost") if listens_everywhere(settings) else settings.host
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def is_private(address: IPv4Address | IPv6Address) -> bool:
    """On this computer or its own network. Link-local addresses hold a cloud machine's secrets."""
    address = getattr(address, "ipv4_mapped", None) or address
    return not (address.is_global or address.is_link_local or address.is_multicast or address.is_unspecified)


def is_out_of_reach(address: str) -> bool:
    """Whether a phone on mobile data cannot open it."""
    host = urlsplit(address).hostname or ""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa"))


def origin_of(typed: str) -> str | None:
    """A server's address with nothing after it, or None if this is not one."""
    found = re.fullmatch(
        r"(https?://(?:[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(?::(\d{1,5}))?)/?", typed.strip().lower()
    )
    return found[1] if found and int(found[2] or 0) < 2**16 else None
