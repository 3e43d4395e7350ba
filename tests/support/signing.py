"""DKIM for tests: one key that every domain publishes, with no DNS."""

from base64 import b64encode
from functools import cache

import dkim
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat


@cache
def key(owner="the domain"):
    return rsa.generate_private_key(65537, 1024)


def signed(raw, domain, owner="the domain", **options):
    private = key(owner).private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
    return dkim.sign(raw, b"mail", domain.encode(), private, **options) + raw


def lookup(name, timeout=None):
    public = key("the domain").public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return b"v=DKIM1; k=rsa; p=" + b64encode(public)
