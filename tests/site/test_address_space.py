"""A cluster's login node has many cores, and `ulimit -v`. Each thread reserves address space."""

import os
import re
import resource
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.site.pages import get
from tests.support import PROJECT

MANY_CORES = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *cores) {
    CPU_ZERO_S(size, cores);
    for (int core = 0; core < 128; core++) CPU_SET_S(core, size, cores);
    return 0;
}
long sysconf(int name) {
    if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) return 128;
    return ((long (*)(int)) dlsym(RTLD_NEXT, "sysconf"))(name);
}
"""
KB = [sys.executable, "-m", "kb", "-C", PROJECT]


def limit():
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.fixture(scope="module", params=["this machine", "128 cores"])
def node(request, tmp_path_factory):
    """The arguments with which a process starts there."""
    environment = dict(os.environ)
    if request.param == "128 cores":
        if sys.platform != "linux" or not shutil.which("cc"):
            pytest.skip("pretending to have more cores needs Linux and a C compiler")
        library = tmp_path_factory.mktemp("node") / "cores.so"
        command = ["cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-ldl"]
        subprocess.run(command, input=MANY_CORES, text=True, check=True)
        # glibc counts the cores by itself, and allows eight arenas for each.
        environment |= {"LD_PRELOAD": str(library), "MALLOC_ARENA_MAX": "1024"}
    return {"env": environment, "preexec_fn": limit, "text": True}


@pytest.mark.parametrize("engine", ["material", "zensical"])
def test_a_build_fits_in_2_gib(node, tmp_path, engine):
    command = [*KB, "build", "--engine", engine, "--out", tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, **node)
    assert done.returncode == 0, done.stderr
    assert "kb-diagram" in (tmp_path / "site/cards/FRM-cmdp.html").read_text("utf-8")


def test_so_does_a_preview_with_a_browsers_six_connections(node):
    with subprocess.Popen([*KB, "serve", "--port", "0"], stdout=subprocess.PIPE, **node) as kb:
        try:
            kb.server_port = int(
                next(found[1] for line in kb.stdout if (found := re.search(r":(\d+)/", line)))
            )
            with ThreadPoolExecutor(6) as browser:
                answers = browser.map(lambda _: get(kb, "/cards/FRM-cmdp.html")[0], range(24))
            assert set(answers) == {200}
        finally:
            kb.terminate()
