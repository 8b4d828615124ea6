id: VER-cmdp-bare-infeasible
title: Without its shield, the shielded learner is over budget
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-4, FRM-cmdp/TH-5]
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
params: {column: shielded_bypass, confidence: 0, limit: 0, unit: start}
expect:
  cvar_ci_low: {min: 0.05}
control:
  params: {column: charged_bypass}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  The mean is 0.118, against the training budget of 0.05. Against the looser limit of 0.1 it would be
  undecided. The control is the learner that was charged for its shield, which is within budget without it.
