"""What another package needs to add a method. See docs/methods/own.md."""

from kb.checks.inputs import Inputs
from kb.checks.method import Measurement, Method
from kb.model.fields import Model as Params
from kb.model.records import Figure, Mark, Series

__all__ = ["Figure", "Inputs", "Mark", "Measurement", "Method", "Params", "Series"]
