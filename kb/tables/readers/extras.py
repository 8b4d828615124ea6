"""What to say when a reader's packages aren't installed."""


def missing(path: str, extra: str, packages: str) -> ValueError:
    return ValueError(
        f"{path} can be read only with kb's extra `{extra}`. Run `pip install {packages}`, or "
        f'`pip install ".[{extra}]"` in a clone of kb'
    )
