id: VER-cmdp-penalty
title: The critic's shortfall under a large, fixed multiplier
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-9]
basis: synthetic
method: paired-bootstrap
data: data/cmdp/episodes.csv
params: {unit: start, a: penalised_bypass, b: penalised_q}
expect:
  ci_low: {min: 0.05}
control:
  params: {a: unshielded_bypass, b: unshielded_q}
scope: {setting: synthetic, task: doorway, learner: penalised, training_seed: 0}
notes: >-
  With $\lambda$ held at 20, the bare policy still costs 0.102, and its critic forecasts 0.001. The control is the
  critic that was trained without a shield.
