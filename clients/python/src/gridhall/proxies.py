"""Finds the proxy that the environment names for an address."""

import ipaddress
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from urllib3.util import Url, parse_url

from .errors import GridhallError


def proxy_for(url: str) -> Url | None:
    """A WebSocket's address gets the same proxy as its server's."""
    target = parse_url(url)
    scheme = "https" if target.scheme in ("https", "wss") else "http"
    named = getproxies().get(scheme)
    if not named or _is_loopback(target.host or "") or proxy_bypass(target.netloc or ""):
        return None
    try:
        proxy = parse_url(named if "://" in named else f"http://{named}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    except ValueError:
        pass
    # The value is left out, since it may hold a password.
    form = "an HTTP proxy's address, such as http://proxy.example:3128"
    raise GridhallError(f"{scheme.upper()}_PROXY is not {form}")


def pool_for(url: str, proxy: Url | None) -> urllib3.HTTPConnectionPool:
    if not proxy:
        return urllib3.connection_from_url(url, maxsize=16, retries=False)
    headers = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth))
    manager = urllib3.ProxyManager(proxy.url, proxy_headers=headers, maxsize=16, retries=False)
    return manager.connection_from_url(url)


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    # A server that listens everywhere prints 0.0.0.0, which also leads to this computer.
    return address.is_loopback or address.is_unspecified
