"""Runs Heft from this folder. The first time, it downloads Heft's libraries into .runtime."""

import os
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Compiled libraries suit one version of Python on one kind of machine.
RUNTIME = ROOT / ".runtime" / f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"


def _in_runtime(part: str) -> Path:
    bases = {"base": str(RUNTIME), "platbase": str(RUNTIME)}
    return Path(sysconfig.get_path(part, "venv", bases))


def _install_libraries() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = "\n".join(project["dependencies"])
    # Written last, so that an interrupted download starts again.
    installed = RUNTIME / "installed.txt"
    if installed.exists() and installed.read_text("utf-8") == wanted:
        return
    print("Downloading the libraries that Heft needs. This happens once.", file=sys.stderr)
    try:
        venv.create(RUNTIME, clear=True, symlinks=os.name != "nt", with_pip=True)
        pip = [str(_in_runtime("scripts") / "python"), "-I", "-m", "pip", "install", "--quiet"]
        pip += ["--disable-pip-version-check", *project["dependencies"]]
        subprocess.run(pip, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
        installed.write_text(wanted, "utf-8")
    except OSError as error:
        sys.exit(f"Heft cannot write in {ROOT} ({error.strerror}). Move it to a folder of yours.")
    except subprocess.CalledProcessError:
        sys.exit("Heft could not download its libraries. Connect to the internet, and try again.")
    except KeyboardInterrupt:
        sys.exit("Stopped. Heft will download its libraries the next time.")


if __name__ == "__main__":
    _install_libraries()
    # Nothing records where this folder is, so the GM may move it.
    sys.path[:0] = map(str, (ROOT / "server", _in_runtime("purelib"), _in_runtime("platlib")))
    from heft.cli import main

    main(prog_name="heft")
