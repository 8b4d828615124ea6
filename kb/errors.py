"""The two ways in which a command stops early."""


class KbError(Exception):
    """The command could not run. The message says why and what to do; the exit code is 2."""


class Refusal(KbError):
    """The command ran, and the rules of the knowledge base forbid what was asked. The exit code is 1."""
