"""A stand-in push service on loopback. It checks and decrypts as RFC 8291 and 8292 say."""

import json
import secrets
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    """A subscribed browser. It is answered with `status`, `headers` and `body`. None hangs."""

    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.fields = {
            "endpoint": endpoint,
            "p256dh": _text(self.point),
            "auth": _text(self.secret),
        }
        self.status, self.headers, self.body = 201, {}, b""
        self.requests, self.notices = [], []

    @property
    def titles(self):
        return [notice["title"] for notice in self.notices]

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), _point(sender))
        seed = HKDF(SHA256(), 32, self.secret, b"WebPush: info\0" + self.point + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(seed)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(seed)
        return json.loads(
            AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")
        )


class PushService(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.origin, self.devices = f"http://127.0.0.1:{self.server_address[1]}", {}
        self.signers = set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def device(self):
        path = f"/send/{secrets.token_hex(8)}"
        self.devices[path] = Device(self.origin + path)
        return self.devices[path]


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body, status = self.rfile.read(int(self.headers["Content-Length"])), device.status
        token, signer = self.headers["Authorization"].removeprefix("vapid t=").split(", k=")
        key = _point(urlsafe_b64decode(signer + "="))
        required = {"require": ["exp", "sub"]}
        device.claims = jwt.decode(token, key, ["ES256"], required, audience=self.server.origin)
        self.server.signers.add(signer)
        device.requests.append(self.headers)
        if status is None:
            self.rfile.read()
            return
        if status == 201:
            device.notices.append(device.decrypt(body))
        self.send_response(status)
        for name, value in device.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(device.body)

    def log_message(self, *words):
        pass
