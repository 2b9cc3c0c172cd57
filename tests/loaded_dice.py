"""Runs `heft` with its dice read from a file, for as long as the file has any."""

import secrets
import sys
from pathlib import Path

from heft.cli import main

if __name__ == "__main__":
    script, fair = Path(sys.argv.pop(1)), secrets.randbelow

    def loaded(sides):
        faces = script.read_text().split()
        if not faces:
            return fair(sides)
        script.write_text(" ".join(faces[1:]))
        return int(faces[0]) - 1

    secrets.randbelow = loaded
    main()
