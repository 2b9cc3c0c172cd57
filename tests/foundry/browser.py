"""Finding and starting Chromium."""

import os
import shutil

# Mapped to loopback, but to the browser a remote host: on http it is no secure context.
LAN_HOST = "foundry.test"
# Another origin, for a host that serves a game system's scripts from a CDN.
CDN_HOST = "cdn.test"


def launch(playwright):
    """$HEFT_BROWSER, else one on PATH, else Playwright's own. Fails if there is none."""
    # The headless shell comes first, because it opens a page in half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    path = os.environ.get("HEFT_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(
        executable_path=path,
        args=[
            # A real system's styles name web fonts. No test may look outside this computer.
            "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, "
            "EXCLUDE 127.0.0.1, EXCLUDE localhost",
            "--no-proxy-server",
            "--disable-gpu",
        ],
    )
