"""Giving a card or a part another ID."""

from kb.renaming.effects import Effects, Unsound, effects_of
from kb.renaming.plan import Rename, plan

__all__ = ["Effects", "Rename", "Unsound", "effects_of", "plan"]
