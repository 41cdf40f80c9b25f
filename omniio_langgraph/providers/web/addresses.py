"""Which addresses may be connected to. Callers connect to what was checked here, and never look a name up again."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from omniio_langgraph.config import FetchSettings
from omniio_langgraph.errors import ProviderError

_NAT64 = IPv6Network("64:ff9b::/96")


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def permitted_addresses(host: str, rules: FetchSettings) -> list[str]:
    """The host's addresses, if every one of them is public or allowed."""
    try:
        found = list(dict.fromkeys(resolve(host)))
    except (OSError, UnicodeError):
        raise ProviderError(f"The name {host} was not found. Check the address and the network.") from None
    if rules.allow_private or host.lower().rstrip(".") in {name.lower() for name in rules.allow}:
        return found
    for address in map(ip_address, found):
        if not is_public(address) and not _in_any(address, rules.allow):
            raise ProviderError(
                f"{host} is a private or loopback address, so it was not fetched. "
                f'To permit it, set allow = ["{host}"] under [fetch].'
            )
    return found


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # These forms carry an IPv4 address, which is where a packet ends up.
        inner = IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        if inner:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _in_any(address: IPv4Address | IPv6Address, allowed: tuple[str, ...]) -> bool:
    for entry in allowed:
        with suppress(ValueError):  # a host name
            if address in ip_network(entry, strict=False):
                return True
    return False
