"""A command in a process of its own, which meets a fault at a chosen one of its file-system calls."""

import errno
import multiprocessing
import os
import resource
import signal
import sys
from pathlib import Path

_PROCESSES = multiprocessing.get_context("forkserver")
_MODULES = ("authoring", "export", "freeze", "import_frm", "project", "rename", "review", "run", "site")
_PROCESSES.set_forkserver_preload(["pytest", "duckdb", "numpy", *(f"kb.cli.{name}" for name in _MODULES)])

_NEEDS_SPACE = {"open", "os.mkdir", "os.link", "os.fsync"}
_CHANGES = _NEEDS_SPACE | {"os.rename", "os.remove", "os.rmdir", "os.chmod"}
_PATIENCE = 120
KILLED = -signal.SIGKILL


class Command:
    """At its `step`th change to a file beside or below `root`, the command meets `fault`:

    kill    SIGKILL.
    full    This and every later call that needs space fails.
    pause   It stands still until `finish`.
    cut     It dies in the middle of the first write that passes `step` bytes.
    prompt  No fault, but a question waits for `finish`, which answers yes.
    """

    def __init__(self, root, *arguments, fault=None, step=0):
        self._pipe, theirs = _PROCESSES.Pipe()
        job = (theirs, str(root), [*map(str, arguments)], fault, step, dict(os.environ))
        self.process = _PROCESSES.Process(target=_main, args=job)
        self.process.start()
        theirs.close()
        self.output, self.steps, self.paused = "", [], False

    def settle(self):
        """Returns once it has paused or ended, or waits for another command."""
        while not self.paused and "waiting for" not in self.output and self._listen():
            pass
        return self

    def finish(self):
        while True:
            if self.paused:
                self.paused = False
                self._pipe.send("go on")
            if not self._listen():
                break
        self.process.join()
        self.code = self.process.exitcode
        assert "Traceback" not in self.output and "internal error" not in self.output, self.output
        return self

    def _listen(self):
        if not self._pipe.poll(_PATIENCE):
            self.process.kill()
            raise AssertionError(f"the command hangs:\n{self.output}")
        try:
            what, text = self._pipe.recv()
        except EOFError:
            return False
        self.output += text if what == "output" else ""
        self.steps += [text] if what == "step" else []
        self.paused = what == "paused"
        return True


class _Terminal:
    encoding, errors = "utf-8", "strict"

    def __init__(self, pipe):
        self._pipe = pipe

    def write(self, text):
        self._pipe.send(("output", "" + text))

    def flush(self):
        pass

    def isatty(self):
        return False

    def readline(self):
        self._pipe.send(("paused", ""))
        self._pipe.recv()
        return "y\n"


def _small_site(library, into, engine):
    """Stands in for the site generator, which takes seconds and writes only to a temporary folder."""
    (into / "cards").mkdir(parents=True)
    for page in ("index.html", "cards/index.html"):
        (into / page).write_text(f"{library.config.title}\n" * 20)
    return []


def _main(pipe, root, arguments, fault, step, environment):
    from kb.cli import cli
    from kb.site import publish

    os.environ.update(environment, KB_DEBUG="")
    sys.dont_write_bytecode = True
    sys.stdin = sys.stdout = sys.stderr = terminal = _Terminal(pipe)
    publish.render = _small_site
    watched, count, fsync = str(Path(root).parent), 0, os.fsync

    def on_call(event, details):
        nonlocal count
        if event not in _CHANGES or (event == "open" and not details[2] & (os.O_WRONLY | os.O_RDWR)):
            return
        path = str(details[1] if event in ("os.rename", "os.link") else details[0])
        # A descriptor, or a name within a folder that is being removed, continues the work before it.
        if not path.startswith(watched) and (path.startswith("/") or not count):
            return
        count += 1
        pipe.send(("step", f"{event} {path}"))
        if fault == "kill" and count == step:
            os.kill(os.getpid(), signal.SIGKILL)
        if fault == "pause" and count == step:
            terminal.readline()
        if fault == "cut":
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (step, step))
        is_there = event == "os.mkdir" and Path(path).is_dir()
        if fault == "full" and count >= step and event in _NEEDS_SPACE and not is_there:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), *[path] * (event != "os.fsync"))

    def audited_fsync(descriptor):
        sys.audit("os.fsync", descriptor)
        fsync(descriptor)

    os.fsync = audited_fsync
    sys.addaudithook(on_call)
    cli(["-C", root, *arguments], prog_name="kb")
