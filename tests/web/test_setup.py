"""The checklist and the troubleshooter say what is so now."""

import re
import time
from contextlib import closing

import pytest

from heft import DEFAULT_PORT
from heft.games.registry import SYSTEMS
from heft.ledger import Ledger
from heft.referee.referee import Referee
from heft.web.app import create_app
from heft.web.services import RefusedConnection


class Started:
    """Heft's panel in this process."""

    def __init__(self, ledger):
        app = create_app(Referee(ledger, SYSTEMS), DEFAULT_PORT)
        self.services, self.client = app.extensions["heft"], app.test_client()
        self.base = f"http://127.0.0.1:{DEFAULT_PORT}"

    def page(self, path):
        return self.client.get(self.base + path).text

    def install(self, folder):
        headers = {"X-CSRF-Token": self.services.csrf_token}
        data = {"folder": str(folder)}
        return self.client.post(f"{self.base}/setup/module", data=data, headers=headers).text

    def first_step(self):
        return re.search(r'id="step-install".*?</form>', self.page("/setup"), re.DOTALL)[0]

    def refuse(self, code, seconds_ago):
        at = time.time() - seconds_ago
        self.services.last_refused = RefusedConnection(at, "http://foundry.example", code, "No.")


@pytest.fixture
def ledger(tmp_path):
    with closing(Ledger(tmp_path / "data")) as opened:
        yield opened


def test_the_folder_is_remembered_and_an_outdated_module_is_not_done(ledger, tmp_path):
    data = tmp_path / "Foundry" / "Data"
    (data / "modules").mkdir(parents=True)
    assert "installed" in Started(ledger).install(data.parent)
    restarted = Started(ledger)
    assert f'value="{data}"' in restarted.first_step()
    assert ">Done<" in restarted.first_step()

    (data / "modules" / "heft" / "module" / "heft.js").write_text("// An earlier build.")
    assert ">Done<" not in restarted.first_step()
    assert '<button class="primary">Update the module' in restarted.first_step()
    assert "updated" in restarted.install(data)
    assert ">Done<" in restarted.first_step()


def test_a_module_that_foundry_has_updated_asks_for_the_newer_program(ledger, tmp_path):
    data = tmp_path / "Data"
    (data / "modules").mkdir(parents=True)
    heft = Started(ledger)
    heft.install(data)
    (data / "modules" / "heft" / "module.json").write_text('{"id": "heft", "version": "0.100.0"}')
    step = heft.first_step()
    assert ">Out of date<" in step
    assert "download the newer one" in step
    assert "Update the module" not in step
    assert "primary" not in step
    assert "The module is back at" in heft.install(data)


def test_a_hosted_module_that_is_refused_for_its_version_is_not_done(ledger):
    heft = Started(ledger)
    heft.refuse("version", seconds_ago=1)
    assert ">Done<" not in heft.first_step()
    assert ">Out of date<" in heft.first_step()


def test_an_old_refusal_is_history_and_not_the_cause(ledger):
    heft = Started(ledger)
    heft.refuse("system", seconds_ago=1)
    assert "This is the cause" in heft.page("/connection")
    heft.refuse("system", seconds_ago=3600)
    page = heft.page("/connection")
    assert "This is the cause" not in page
    assert 'id="cause-unpaired-suspected"' in page
    assert "Earlier, at" in page
