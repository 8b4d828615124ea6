"""SSH signatures, made and checked by `ssh-keygen -Y`."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from kb.errors import KbError, Refusal
from kb.store import git

NAMESPACE = "kb-review"
"""Keeps a signature made for anything else, such as a git commit, from passing for a review."""


def _keygen(action: str, *arguments: str | Path, given: BinaryIO) -> subprocess.CompletedProcess[bytes]:
    command = ["ssh-keygen", "-Y", action, "-n", NAMESPACE, *map(str, arguments)]
    try:
        return subprocess.run(command, stdin=given, capture_output=True)
    except FileNotFoundError:
        raise KbError("signatures need ssh-keygen, from OpenSSH 8.1 or later") from None


def _bare(key: str) -> str:
    """A public key without its comment."""
    return " ".join(key.split()[:2])


def verify(message: bytes, signature: str, keys: Iterable[str]) -> bool:
    """Whether one of the public `keys` signed `message`."""
    with TemporaryDirectory() as folder:
        signers, signature_file, signed = (Path(folder, name) for name in ("signers", "signature", "message"))
        signers.write_bytes("".join(f"reviewer {_bare(key)}\n" for key in keys).encode())
        # OpenSSH takes no other line end than LF here.
        signature_file.write_bytes(signature.replace("\r\n", "\n").encode(errors="replace"))
        signed.write_bytes(message)
        with signed.open("rb") as given:
            done = _keygen("verify", "-f", signers, "-I", "reviewer", "-s", signature_file, given=given)
        return done.returncode == 0


def sign(root: Path, message: bytes, keys: list[str], key_file: Path | None) -> str:
    """A signature that one of the public `keys` verifies.

    Without `key_file`, the key is git's user.signingkey or a key in ~/.ssh whose public half is among `keys`,
    or else one in ssh-agent.
    """
    refusals: dict[Path, Refusal] = {}
    with TemporaryDirectory() as folder:
        in_agent = [Path(folder, f"{index}.pub") for index in range(len(keys))]
        for file, key in zip(in_agent, keys, strict=True):
            file.write_text(key, "utf-8")
        for candidate in [key_file] if key_file else [*_key_files(root, keys), *in_agent]:
            try:
                return _sign_with(candidate, message, keys)
            except Refusal as refusal:
                refusals[candidate] = refusal
    # A key on disk that failed says more than the agent's lack of one.
    for candidate, cause in refusals.items():
        if candidate not in in_agent:
            raise cause
    raise Refusal(
        "found no private key for your `key` in kb.yaml. Name it with --key, or add it to ssh-agent"
    )


def _sign_with(key_file: Path, message: bytes, keys: list[str]) -> str:
    # ssh-keygen asks for a passphrase on the terminal only if that is its input. So the message is a file.
    with TemporaryDirectory() as folder, _terminal() as terminal:
        Path(folder, "message").write_bytes(message)
        done = _keygen("sign", "-f", key_file, Path(folder, "message"), given=terminal)
        if done.returncode == 0:
            signature = Path(folder, "message.sig").read_text("ascii")
            if verify(message, signature, keys):
                return signature
            cause = "it is not your key in kb.yaml"
        elif b"passphrase" in done.stderr and not terminal.isatty():
            cause = "it has a passphrase, and there is no terminal to ask for it. Add it to ssh-agent"
        else:
            cause = " ".join(done.stderr.decode(errors="replace").replace("@@", "").split())
    raise Refusal(f"can't sign with {key_file}: {cause}")


def _terminal() -> BinaryIO:
    """The user's terminal, even if kb's input is a pipe. Without one, an empty input."""
    try:
        return Path("CONIN$" if os.name == "nt" else "/dev/tty").open("rb")
    except OSError:
        return Path(os.devnull).open("rb")


def _key_files(root: Path, keys: list[str]) -> list[Path]:
    """Private keys that may be the reviewer's. Trying any other could ask for a passphrase in vain."""
    listed = {_bare(key) for key in keys}
    configured = git.answer(root, "config", "--path", "user.signingkey")
    named = [*([root / configured] if configured else []), *sorted((Path.home() / ".ssh").glob("*.pub"))]
    found = []
    for private in dict.fromkeys(Path(str(file).removesuffix(".pub")) for file in named):
        public = Path(f"{private}.pub")
        is_other = public.is_file() and _bare(public.read_text("utf-8", "replace")) not in listed
        if private.is_file() and not is_other:
            found.append(private)
    return found
