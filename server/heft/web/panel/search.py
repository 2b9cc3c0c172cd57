"""How the panel's search boxes compare what is typed with a name."""

import unicodedata

# These letters are no other letter with an accent, but are typed as one.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "’": "'"})


def folded(text: str) -> str:
    """Without case or accents, so that "eowyn" finds "Éowyn"."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(one for one in letters if not unicodedata.combining(one)).translate(_PLAIN)
