id: VER-cmdp-release-dual
title: Release gate, the multiplier's trace
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-release]
facet: dual
basis: synthetic
method: multiplier-trace
data: data/cmdp/training.csv
where: {learner: shielded}
params:
  step: update
  multiplier: lambda
  cost: estimate
  budget: 0.05
  window: 10
  min_rise: 0
  near_zero: 0.01
  spike: 1
  saturation: 10
control:
  where: {learner: frozen}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  **This check is inconclusive.** Behind the shield the estimated cost never exceeds the budget, so $\lambda$ stays at
  0. The same update does work without a shield ([[VER-cmdp-multiplier]]), but this trace can't show it.
