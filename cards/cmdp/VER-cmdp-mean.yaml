id: VER-cmdp-mean
title: Mean cost of the unshielded learner
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-mean, FRM-cmdp/TH-1]
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
params: {column: unshielded_bypass, confidence: 0, limit: 0, unit: start}
expect:
  cvar_ci_high: {max: 0.1}
control:
  params: {column: frozen_bypass}
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  At $\alpha = 0$, CVaR is the mean, so this check and [[VER-cmdp-tail]] differ only in $\alpha$. The mean is 0.044.
  That is within the limit of 0.1. Against the training budget of 0.05 it would be undecided, as
  expected of a learner that settles on its budget. The control is the learner with no multiplier.
