"""The site's key for push services, and checking a browser's."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.utils.crypto import salted_hmac

AUTH_BYTES = 16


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
