#!/bin/sh
# Starts Heft on macOS (double-click it) or Linux. Any arguments go to the heft command.

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
own_uv=$here/.runtime/uv

at_a_terminal() {
    [ -t 0 ] && [ -t 1 ]
}

# A double-clicked window would close before anyone had read the error.
fail() {
    if at_a_terminal; then
        printf 'Press Enter to close. '
        read -r _
    fi
    exit "$1"
}

run() {
    at_a_terminal || exec "$@"
    trap : INT
    "$@" || fail $?
    exit 0
}

if [ ! -f "$here/launcher/start.py" ]; then
    echo "This file must stay in Heft's folder, beside the rest of the download." >&2
    fail 1
fi

for name in python3 python3.14 python3.13 python3.12 python3.11; do
    python=$(command -v "$name") || continue
    # Apple's own is too old, and asking it opens an offer to install developer tools.
    [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
    if "$python" -I "$here/launcher/check.py" >/dev/null 2>&1; then
        run "$python" -I "$here/launcher/start.py" "$@"
    fi
done

if [ -x "$own_uv/uv" ] || ! uv=$(command -v uv); then
    uv=$own_uv/uv
fi
if [ ! -x "$uv" ]; then
    echo "Heft needs Python 3.11 or later, and found none that it can use." >&2
    echo "It will now fetch uv with the official installer from astral.sh, into $own_uv." >&2
    echo "uv then downloads Python. This happens once, and changes none of your settings." >&2
    installer=https://astral.sh/uv/install.sh
    if command -v curl >/dev/null; then
        script=$(curl -LsSf "$installer")
    else
        script=$(wget -qO- "$installer")
    fi && printf '%s\n' "$script" | UV_UNMANAGED_INSTALL=$own_uv sh >&2
    if [ ! -x "$uv" ]; then
        echo "Heft could not install uv. Connect to the internet, or install Python, and try again." >&2
        fail 1
    fi
fi
run "$uv" run --no-project --managed-python --python 3.13 python -I "$here/launcher/start.py" "$@"
