from pathlib import Path


def worst(data):
    return {"worst": max(map(float, Path(data).read_text().split()[1:]))}
