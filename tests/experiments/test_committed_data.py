"""The committed simulated data is what the experiments produce."""

import duckdb
import numpy as np
import pytest

from tests.support import PROJECT
from tools.experiments import EXPERIMENTS, write


def columns(file):
    if file.suffix == ".npz":
        return dict(np.load(file))
    with duckdb.connect() as database:
        return database.execute("SELECT * FROM query_table(?)", [str(file)]).fetchnumpy()


def tables(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".md")


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiment_reproduces_its_data(name, tmp_path):
    write(name, tmp_path)
    committed = PROJECT / "data" / name
    assert tables(tmp_path) == tables(committed) != []
    for path in tables(committed):
        fresh, stored = columns(tmp_path / path), columns(committed / path)
        assert list(fresh) == list(stored), path
        for column, values in stored.items():
            if values.dtype.kind == "f":
                np.testing.assert_allclose(
                    fresh[column], values, rtol=1e-6, atol=2e-6, err_msg=f"{path} {column}"
                )
            else:
                assert fresh[column].tolist() == values.tolist(), f"{path} {column}"
