"""Where other devices can reach this server."""

from ipaddress import IPv4Address, ip_address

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
