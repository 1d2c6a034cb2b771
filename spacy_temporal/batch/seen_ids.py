"""The ids met so far, in a temporary database so that memory does not grow with them."""

import sqlite3
from hashlib import blake2b


class SeenIds:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.execute("create table ids (digest blob primary key) without rowid")

    def is_new(self, note_id: str) -> bool:
        digest = blake2b(note_id.encode(), digest_size=12).digest()
        added = self._database.execute("insert or ignore into ids values (?)", [digest])
        return added.rowcount == 1

    def close(self) -> None:
        self._database.close()
