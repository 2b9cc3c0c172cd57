"""Starting and stopping, through the real process."""

import os
import signal
import socket
import sys
import time
from contextlib import suppress
from itertools import count
from threading import Event, Thread
from urllib.request import urlopen

import pytest
from socketio.exceptions import SocketIOError

from heft import __version__
from tests.installed import ROOT
from tests.ledger.play import gm_at, refusal
from tests.script.run import heft
from tests.server import Server

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals or scripts")
# As in a terminal: a test run in the background would hand down ignored signals.
INTERRUPTIBLE = (
    "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "signal.signal(signal.SIGHUP, signal.SIG_DFL);"
    "runpy.run_module('heft', run_name='__main__')"
)


@pytest.fixture
def unstarted(tmp_path):
    server = Server(tmp_path / "not" / "there yet")
    yield server
    server.stop()
    assert "Traceback" not in server.output, server.output


def test_version_and_help():
    assert heft("--version").stdout.decode().strip() == f"Heft, version {__version__}"
    text = heft("--help").stdout.decode()
    for word in ("4338", "install-module", "package-module", "resolve", "odds"):
        assert word in text


def test_the_next_step_is_the_checklist_until_foundry_is_paired(unstarted):
    server = unstarted.start()
    assert server.output == f"Heft is running. Its panel is at {server.address}/\n"
    assert "Next: follow the checklist" in server.process.stdout.readline()
    assert "Ctrl-C stops Heft" in server.process.stdout.readline()
    with gm_at(server):
        server.stop()
    assert "Next: open your world" in server.start().process.stdout.readline()


def test_it_uses_the_port_and_the_folder_that_it_is_given(unstarted):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = unstarted.port = free.getsockname()[1]
    assert unstarted.start().port == port
    assert unstarted.pairing_code()
    assert (unstarted.data_dir / "ledger.sqlite").is_file()


@posix_only
def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(unstarted, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    unstarted.data_dir = "~/heft"
    unstarted.start()
    assert (tmp_path / "home" / "heft" / "ledger.sqlite").is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="it names Linux's data folder")
def test_by_default_it_opens_the_panel_and_uses_the_data_folder(unstarted, tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    # The shell drops the options that Server adds.
    unstarted.command = ["sh", "-c", 'exec "$0" -m heft --port 0', sys.executable]
    unstarted.start()
    deadline = time.monotonic() + 20
    while not opened.exists() and time.monotonic() < deadline:
        time.sleep(0.02)
    assert opened.read_text() == f"{unstarted.address}/\n"
    assert (tmp_path / "share" / "Heft" / "ledger.sqlite").is_file()


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_it_stops_cleanly_in_the_middle_of_a_fight(unstarted, name):
    server, answered, fighting = unstarted, [], Event()

    def fight():
        with suppress(SocketIOError):
            for number in count():
                if gm.attack(f"blow{number}").get("effects"):
                    answered.append(f"blow{number}")
                    fighting.set()

    server.command = [sys.executable, "-c", INTERRUPTIBLE]
    with gm_at(server.start()) as gm:
        Thread(target=fight, daemon=True).start()
        assert fighting.wait(20)
        process, server.process = server.process, None
        process.send_signal(getattr(signal, name))
        said = process.communicate(timeout=20)[0]
    assert process.returncode == 0
    assert said.split("Ctrl-C stops Heft.\n")[-1] == "Heft has stopped. Everything is saved.\n"
    assert not (server.data_dir / "ledger.sqlite-wal").exists()
    last = answered[-1]
    with gm_at(server.start()) as gm:
        assert gm.known(last) == [last]


def test_static_files_have_their_types_whatever_the_system_calls_them(unstarted):
    static = ROOT / "server/heft/web/panel/static"
    files = [path for path in static.rglob("*") if path.is_file()]
    suffixes = {path.suffix.lower() for path in files}
    # As Python does with each suffix in Windows' registry.
    misled = f"import mimetypes, runpy; [mimetypes.add_type('wrong/type', s) for s in {suffixes}];"
    unstarted.command = [
        sys.executable,
        "-c",
        f"{misled} runpy.run_module('heft', {{}}, '__main__')",
    ]
    unstarted.start()
    types = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    for path in files:
        with urlopen(f"{unstarted.address}/static/{path.relative_to(static).as_posix()}") as answer:
            assert answer.headers.get_content_type() == types.get(path.suffix, "text/plain"), path


def test_a_busy_port_names_the_cause(server, tmp_path):
    message = refusal(tmp_path / "other", port=server.port)
    assert f"port {server.port}: another program, perhaps another Heft, is using it" in message
    assert "--port" in message
    assert server.pairing_code()


@pytest.mark.parametrize("port", ["65536", "-1", "heft"])
def test_a_port_that_is_not_one(port):
    done = heft("--port", port)
    assert done.returncode == 2
    assert b"Invalid value for '--port'" in done.stderr


def test_a_data_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").write_bytes(b"notes")
    assert "cannot use the folder" in refusal(tmp_path / "file" / "heft")
    assert (tmp_path / "file").read_bytes() == b"notes"


@pytest.mark.parametrize("code_page", ["cp437", "cp1252", "cp932"])
def test_no_path_crashes_the_output_on_a_windows_code_page(tmp_path, code_page):
    folder = tmp_path / "Hârn Кузня 鍛冶 🎲"
    (folder / "Data" / "modules").mkdir(parents=True)
    (folder / "ledger.sqlite").write_bytes(b"damaged")
    for status, *arguments in [
        (0, "install-module", folder),
        (0, "package-module", "--out", folder),
        (1, "install-module", folder / "missing"),
        (1, "package-module", "--out", folder, "--url", "nonsense"),
        (1, "--no-browser", "--port", "0", "--data-dir", folder),
    ]:
        done = heft(*arguments, env=os.environ | {"PYTHONIOENCODING": code_page})
        assert done.returncode == status
        assert b"Traceback" not in done.stderr
        assert b"Error: " in done.stderr if status else b"Next: " in done.stdout
