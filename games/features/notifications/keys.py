"""The site's key for push services, the token that it signs (RFC 8292), and a browser's keys."""

import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from email.utils import parseaddr
from urllib.parse import SplitResult

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.conf import settings
from django.core.cache import caches
from django.utils.crypto import salted_hmac

AUTH_BYTES = 16

# Apple wants a token to be used for an hour at least, and none may be good for over a day.
REUSE_SECONDS = 6 * 3600
GOOD_SECONDS = 12 * 3600
# Apple refuses a contact whose domain cannot be on the internet. This one is reserved, but is.
NO_CONTACT = "doublecross@example.com"
_PUBLIC_ADDRESS = re.compile(r".+@([a-z0-9-]+\.)+(?P<top>[a-z][a-z0-9-]+)", re.IGNORECASE)
_PRIVATE_TOPS = "arpa corp example home internal invalid lan local localdomain localhost test"


def site_key() -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key made on first start, so every process has the same one."""
    digest = salted_hmac("web push", "", algorithm="sha256").digest()
    # Halved, a 256-bit number is always below the curve's order.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())


def public_text() -> str:
    """As a browser wants it for subscribing."""
    point = site_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def pem_pair() -> tuple[bytes, bytes]:
    key = site_key()
    return (
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
    )


def are_usable(p256dh: str, auth: str) -> bool:
    if len(p256dh) not in (87, 88) or len(auth) not in (22, 24):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(p256dh))
        return len(_decoded(auth)) == AUTH_BYTES
    except ValueError:
        return False


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "=" * (-len(text) % 4))


def authorization(endpoint: SplitResult) -> str:
    usual_port = ":443" if endpoint.scheme == "https" else ":80"
    audience = f"{endpoint.scheme}://{endpoint.netloc.removesuffix(usual_port)}"
    token = caches["local"].get_or_set(f"vapid:{audience}", lambda: _token(audience), REUSE_SECONDS)
    return f"vapid t={token}, k={public_text()}"


def contact() -> str:
    address = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    found = _PUBLIC_ADDRESS.fullmatch(address)
    return address if found and found["top"].lower() not in _PRIVATE_TOPS.split() else NO_CONTACT


def _token(audience: str) -> str:
    import jwt  # late, like the library that encrypts

    claims = {"aud": audience, "sub": f"mailto:{contact()}", "exp": int(time.time()) + GOOD_SECONDS}
    return jwt.encode(claims, site_key(), "ES256")
