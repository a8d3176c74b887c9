"""The token by which a push service knows this site (RFC 8292)."""

import re
import time
from email.utils import parseaddr
from urllib.parse import SplitResult

from django.conf import settings
from django.core.cache import caches

from games.features.notifications import keys

# Apple wants a token to be used for an hour at least, and none may be good for over a day.
REUSE_SECONDS = 6 * 3600
GOOD_SECONDS = 12 * 3600
# Apple refuses a contact whose domain cannot be on the internet. This one is reserved, but is.
NO_CONTACT = "doublecross@example.com"
_PUBLIC_ADDRESS = re.compile(r".+@([a-z0-9-]+\.)+(?P<top>[a-z][a-z0-9-]+)", re.IGNORECASE)
_PRIVATE_TOPS = "arpa corp example home internal invalid lan local localdomain localhost test"


def authorization(endpoint: SplitResult) -> str:
    usual_port = ":443" if endpoint.scheme == "https" else ":80"
    audience = f"{endpoint.scheme}://{endpoint.netloc.removesuffix(usual_port)}"
    token = caches["local"].get_or_set(f"vapid:{audience}", lambda: _token(audience), REUSE_SECONDS)
    return f"vapid t={token}, k={keys.public_text()}"


def contact() -> str:
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    found = _PUBLIC_ADDRESS.fullmatch(address)
    return address if found and found["top"].lower() not in _PRIVATE_TOPS.split() else NO_CONTACT


def _token(audience: str) -> str:
    import jwt  # late, like the library that encrypts

    claims = {"aud": audience, "sub": f"mailto:{contact()}", "exp": int(time.time()) + GOOD_SECONDS}
    return jwt.encode(claims, keys.site_key(), "ES256")
