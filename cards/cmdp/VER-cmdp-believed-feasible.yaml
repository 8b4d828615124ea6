id: VER-cmdp-believed-feasible
title: By its critic, the shielded learner is within budget
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-4]
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
params: {column: shielded_q, confidence: 0, unit: start}
expect:
  cvar_ci_high: {max: 0.05}
control:
  params: {column: frozen_q}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  The mean first-step forecast is $\hat J_C$. With [[VER-cmdp-bare-infeasible]], this puts the bare policy inside the
  estimated feasible set and outside the true one. The forecast is of the shielded system, for which it is about right.
  The control is a critic that knows its policy is over budget.
