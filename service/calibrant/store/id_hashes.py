"""Keyed hashes of examinees' and persons' ids, which the indexes hold in their place.

SQLite leaves stray copies of an index's entries as it rebalances its pages, out of an erasure's
reach.
"""

from base64 import b64encode
from collections.abc import Callable
from hashlib import blake2b

from sqlalchemy import Connection, select

from calibrant.store import tables as t

_BYTES = 12


def hasher(connection: Connection, erased: bool = False) -> Callable[[str], str]:
    """With `erased`, the other hash that an id is known by once it has been erased."""
    if "hash_key" not in connection.info:
        connection.info["hash_key"] = connection.execute(select(t.hash_key.c.value)).scalar_one()
    key, purpose = bytes.fromhex(connection.info["hash_key"]), b"erased" if erased else b""

    def hashed(text: str) -> str:
        digest = blake2b(text.encode(), digest_size=_BYTES, key=key, person=purpose).digest()
        return b64encode(digest).decode()

    return hashed
