"""The self-test's calls, through the real server process."""

from contextlib import closing

from tests.web.tab import Tab


def test_a_call_outside_a_run_or_past_its_limits_is_refused(server):
    with closing(Tab.paired(server)) as tab:

        def error(call, **message):
            return tab.call("self_test", {"call": call, "message": message}).get("error")

        assert "Run it again" in error("undo")["message"]
        assert error("start") is None
        assert error("attack", key="key1")["code"] == "invalid"
        assert error("finish", passed=["step"] * 21)["code"] == "invalid"
        assert error("finish", passed=[], failed="<b>Roll</b>", why="<i>No card.</i>") is None
        assert "Run it again" in error("undo")["message"]
    page = server.get("/connection")
    assert "The self-test failed at “&lt;b&gt;Roll&lt;/b&gt;”" in page
    assert "<i>No card" not in page
