import json
import subprocess

import pytest

from tests.script.run import HEFT, answers, heft, lines

REQUEST = {
    "game": "d20",
    "attacker": {"height": "12’", "material": "iron"},
    "target": {"ac": 10},
    "attacks": [{"natural": 10, "total": 10, "dice": "2d10", "commit": 100}],
}
LINE = json.dumps(REQUEST, ensure_ascii=False)


@pytest.mark.parametrize("from_file", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(encoding, from_file, tmp_path):
    saved = f"\r\n{LINE}\r\n \t\r\n\r\n{LINE}".encode(encoding)
    path = tmp_path / "attacks.jsonl"
    path.write_bytes(saved)
    done = heft("resolve", str(path)) if from_file else heft("resolve", stdin=saved)
    assert [answer["attacks"][0]["damage"] for answer in answers(done)] == [86, 86]
    assert done.returncode == 0


def test_each_bad_line_gets_its_error_and_later_lines_still_run():
    bad = {
        b"{": "not JSON",
        b"[1]": "not a JSON object",
        b"[" * 50_000: "nested too deeply",
        b'{"game": ' + b"9" * 9_000 + b"}": "too long",
        b'{"game": "d20", "game": "harn"}': "game: is given more than once",
        b" " * 350_000 + b"{}": "100,000 characters",
        LINE.encode("cp1252"): "save the file as UTF-8",
    }
    done = heft("resolve", stdin=b"\n".join([*bad, lines(REQUEST)]))
    *errors, last = answers(done)
    for number, (answer, cause) in enumerate(zip(errors, bad.values(), strict=True), 1):
        assert answer["error"].startswith(f"line {number}: ")
        assert cause in answer["error"]
    assert (last["weight_bonus"], done.returncode) == (76, 1)


def test_an_empty_input_is_mentioned():
    done = heft("resolve", stdin=b"\r\n")
    assert (done.stdout, done.returncode) == (b"", 0)
    assert b"no requests" in done.stderr


def test_a_script_gets_each_answer_before_it_sends_the_next_request():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*HEFT, "resolve"], **pipes) as process:
        for _ in range(2):
            process.stdin.write(lines(REQUEST))
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["weight_bonus"] == 76
    assert process.returncode == 0
