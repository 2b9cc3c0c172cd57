"""Pairing: the GM types a short code once, and that browser gets a long token to keep."""

import hashlib
import re
import secrets
import time
from collections import deque
from collections.abc import Callable

from heft.errors import Refused
from heft.ledger import Ledger
from heft.ledger.pairings import Pairing

# No 0, O, 1, I, L or U: nothing that can be misread.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 6
WRONG_GUESSES = 5
GUESS_SECONDS = 60


class Unpaired(Refused):
    code = "unpaired"


class WrongCode(Refused):
    code = "wrong_code"


class TooManyGuesses(Refused):
    code = "too_many_guesses"


def _new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class PairingService:
    def __init__(self, ledger: Ledger, now: Callable[[], float] = time.monotonic) -> None:
        self._ledger = ledger
        self._now = now
        self._code = _new_code()
        self._wrong: deque[float] = deque(maxlen=WRONG_GUESSES)

    @property
    def code(self) -> str:
        """The pairing code, as the panel shows it. It works once."""
        return f"{self._code[:3]}-{self._code[3:]}"

    def pair(self, typed: str, origin: str, label: str) -> str:
        """Takes the code, and gives a new token that works only from this origin."""
        with self._ledger.transaction():
            # Counted for everybody together: a web page can open any number of sockets.
            if len(self._wrong) == WRONG_GUESSES and self._now() - self._wrong[0] < GUESS_SECONDS:
                raise TooManyGuesses("Too many wrong codes. Wait a minute, then try again.")
            guess = re.sub(r"[\W_]", "", typed).upper()
            if not secrets.compare_digest(_hash(guess), _hash(self._code)):
                self._wrong.append(self._now())
                raise WrongCode("That is not the code that Heft's panel shows now.")
            token = secrets.token_urlsafe(32)
            self._ledger.pairings.add(_hash(token), origin, label, time.time())
            self._code = _new_code()
        return token

    def check(self, token: str, origin: str) -> int:
        """The id of the pairing that has this token. Raises Unpaired if none has."""
        with self._ledger.transaction():
            pairing = self._ledger.pairings.find(_hash(token), origin)
        if pairing is None:
            raise Unpaired("This browser is not paired with Heft.")
        return pairing

    def all(self) -> list[Pairing]:
        with self._ledger.transaction():
            return self._ledger.pairings.all()

    def revoke(self, pairing: int) -> None:
        with self._ledger.transaction():
            self._ledger.pairings.delete(pairing)
