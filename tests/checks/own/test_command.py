"""The method `command`."""

import sys

import pytest

from tests.checks.own.cards import check, run


@pytest.mark.parametrize(
    ("script", "outcome", "said"),
    [
        (
            "print(json.dumps({'outcome': 'meets' if sys.argv[1:] == ['$HOME; x', "
            "'data/episodes.csv'] else 'fails'}))",
            "meets",
            "",
        ),
        ("print(json.dumps(json.loads(os.environ['KB_PARAMS']) == {'k': '1.10'}))", "meets", ""),
        ("print('log'); print('true')", "error", "JSON alone"),
        ("print('true'); sys.exit('broke')", "error", "code 1: broke"),
        ("""print('{"outcome": "fails", "outcome": "meets"}')""", "error", "twice"),
        ("", "error", "JSON alone"),
    ],
)
def test_a_command(base, script, outcome, said):
    base.write("s.py", f"import json, os, sys\n{script}")
    check(
        base,
        "command",
        {"command": [sys.executable, "s.py", "$HOME; x", "{data}"], "k": "1.10"},
        "data: data/episodes.csv",
    )
    result = run(base)
    assert result[0] == outcome and said in result[1]
    base.append("s.py", "\n# edited")
    assert base.status() == "stale"


@pytest.mark.parametrize(
    ("command", "said"), [(["sleep", "60"], "ran for over 0.2 s"), (["no-such-program"], "can't be started")]
)
def test_a_command_that_hangs_or_is_missing(base, command, said):
    check(base, "command", {"command": command, "timeout": "0.2"})
    outcome, reason = run(base)
    assert outcome == "error" and said in reason


def test_a_command_is_a_list(base):
    check(base, "command", {"command": "python s.py"})
    assert base.rules() == ["invalid-value"]
