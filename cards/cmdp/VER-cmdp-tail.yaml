id: VER-cmdp-tail
title: Tail cost of the unshielded learner
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-tail]
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
params: {column: unshielded_bypass, confidence: 0.95, limit: 0, unit: start}
expect:
  cvar_ci_high: {max: 0.1}
control:
  params: {column: frozen_bypass}
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  **This check fails.** The episodes whose mean passes have a CVaR of 0.88, nearly nine times the limit.
  All 39 violations are among the 92 narrow doors.
