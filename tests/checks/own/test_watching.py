"""The watcher, in real processes."""

import py_compile
import shutil
import sys

from tests.checks.own.cards import check, run, unwatched
from tests.support import EXAMPLE, Base

HEAD = "import multiprocessing, os, pathlib, socket, sqlite3, subprocess, sys, tempfile\n"


def function(base, *lines, **params):
    base.write(
        "f.py",
        HEAD
        + "def read(p): return open(p).read()\ndef f():\n    "
        + "\n    ".join(lines)
        + "\n    return True",
    )
    check(base, "python", {"function": "f.py:f", **params})


def test_every_way_of_reading_is_seen(base):
    ways = {
        "appended": "open(P, 'a').close(); read(P)",
        "cache": "read(P); open(P, 'w').close()",
        "child": "subprocess.run([sys.executable, '-c', f'open({P!r})'])",
        "database": "sqlite3.connect(f'file:{P}?mode=ro', uri=True)",
        "exited": "os.waitpid(os.fork() or (read(P), os._exit(0)), 0)",
        "renamed": "os.rename(P, 'other'); read('other')",
        "script": "subprocess.run([sys.executable, P])",
        "spawned": "multiprocessing.get_context('spawn').Pool(1).apply(read, [P])",
        "updated": "open(P, 'r+').close()",
    }
    for name in ways:
        base.write(f".in/{name}", "")
    function(base, *(f"P = '.in/{name}'; {line}" for name, line in ways.items()))
    assert f"read {', '.join(f'.in/{name}' for name in ways)}, which" in run(base)[1]


def test_a_check_may_use_its_own_files_workers_and_numpy(base):
    function(
        base,
        "import numpy, platform, shutil; platform.processor(); numpy.zeros(1).ctypes",
        "numpy.save('a.npy', [1]); os.replace('a.npy', 'b.npy'); numpy.load('b.npy')",
        "d = tempfile.mkdtemp(); sqlite3.connect(d + '/db'); os.listdir(d); shutil.rmtree(d)",
        "assert multiprocessing.get_context('forkserver').Pool(1).apply(abs, [-1]) == 1",
        "[read(f'data/{name}') for name in os.listdir('data')]",
        inputs="data",
    )
    assert unwatched(base) == []


def test_what_cannot_be_watched_is_recorded(base, tmp_path):
    (tmp_path / "far.txt").write_text("1")
    function(
        base,
        "os.system('true'); subprocess.run(['cat', 'kb.yaml']); subprocess.run([sys.executable, '-Ic', ''])",
        "import numpy, ctypes; os.listdir('data'); read('../far.txt')",
        "server = socket.create_server(('127.0.0.1', 0)); socket.create_connection(server.getsockname())",
        "del os.environ['PYTHONPATH']; multiprocessing.get_context('spawn').Pool(1).apply(abs, [1])",
    )
    assert unwatched(base) == [
        "changes to far.txt, which is outside the repository",
        "new files in data/, which the code lists",
        "what Python reads when it is started with -I",
        "what Python reads when it is started without kb's PYTHONPATH",
        "what cat reads",
        "what comes over a network connection",
        "what ctypes reads",
        "what sh reads",
    ]


def test_a_command_is_watched_if_it_is_python(base):
    base.write("helper.py", "")
    base.write("s.py", f"#!{sys.executable}\nimport helper\nprint('true')")
    (base.root / "s.py").chmod(0o755)
    check(base, "command", {"command": ["./s.py"]})
    assert "./s.py read helper.py, which" in run(base)[1]
    check(base, "command", {"command": ["./s.py"], "files": "helper.py"})
    assert unwatched(base) == []
    check(base, "command", {"command": ["echo", "true"]})
    assert unwatched(base) == ["what echo reads"]


def test_code_beside_the_knowledge_base_must_be_declared(tmp_path):
    Base.create(tmp_path).write("src/metrics.py", "")
    base = Base(shutil.copytree(EXAMPLE, tmp_path / "notes"))
    function(base, "sys.path.append('../src'); import metrics")
    assert "read ../src/metrics.py, which" in run(base)[1]


def test_old_bytecode_is_never_run(base):
    base.write("helper.py", "GOOD = True")
    py_compile.compile(
        base.root / "helper.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH
    )
    base.write("helper.py", "GOOD = False")
    function(base, "import helper; assert helper.GOOD", files="helper.py")
    assert run(base)[0] == "fails"


def test_another_sitecustomize_still_runs_and_is_watched(base, monkeypatch):
    base.write("lib/sitecustomize.py", "import sys; sys.customized = True")
    monkeypatch.setenv("PYTHONPATH", "lib")
    function(base, "assert sys.customized")
    assert "read lib/sitecustomize.py, which" in run(base)[1]
    function(base, "assert sys.customized", files="lib")
    assert unwatched(base) == []


def test_a_path_that_pandas_hands_to_pyarrow_is_seen(base, tmp_path, monkeypatch):
    packages = Base(tmp_path / "site-packages")
    packages.write("pyarrow/parquet.py", "def read_table(source): pass")
    packages.write("frames.py", "import pyarrow.parquet\ndef read(path): pyarrow.parquet.read_table(path)")
    monkeypatch.setenv("PYTHONPATH", str(packages.root))
    base.write("one.parquet", "")
    base.write("parts/a.parquet", "")
    line = "import frames; frames.read('one.parquet'); frames.read('parts')"
    function(base, line)
    assert "read one.parquet, parts/a.parquet, which" in run(base)[1]
    function(base, line, inputs=["one.parquet", "parts"])
    assert unwatched(base) == []
