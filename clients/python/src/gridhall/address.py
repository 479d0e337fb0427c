"""Reads addresses and links as people paste them."""

import re

from urllib3.util import parse_url

from .errors import GridhallError

ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


def server_url(address: str) -> str:
    """The server's root, from its own address, its API's or a link into its page."""
    url = re.sub(r"(/api/v1(/[^?#]*)?)?/*([?#].*)?$", "", address.strip(), count=1)
    try:
        parts = parse_url(url)
        if parts.scheme in ("http", "https") and parts.host:
            return parts.url
    except ValueError:
        pass
    raise GridhallError(f"{address!r} is not a server's address, such as http://127.0.0.1:3000")


def is_link(address: str) -> bool:
    """Whether it leads to something on a server, and so is more than that server's address."""
    return bool(re.search(r"/tournaments|(/api/v1/|[?#])[/?#]*[^/?#]", address.strip()))


def tournament_id(link: str) -> str:
    """The id of a tournament, from its link or from the id itself."""
    found = re.search(rf"(?:^|/tournaments/)({ID})(?:$|[/?#])", link.strip().lower())
    if not found:
        form = "a link ends in /#/tournaments/ID, so copy it from the tournament's page"
        raise GridhallError(f"{link!r} is neither a tournament's link nor its id: {form}")
    return found[1]
