id: VER-cmdp-multiplier
title: The unshielded learner's multiplier
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-multiplier, FRM-cmdp/TH-6]
basis: synthetic
method: multiplier-trace
data: data/cmdp/training.csv
where: {learner: unshielded}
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
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  $\lambda$ overshoots to 3.5 and settles near 2.2. This healthy trace belongs to the policy that fails
  [[VER-cmdp-tail]]. The control's $\lambda$ is held at 0 while its cost is over budget.
