id: VER-cmdp-hidden-tail
title: The mean is within the limit while the tail is beyond it
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-1, FRM-cmdp/TH-6, FRM-cmdp/TH-8]
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
params: {column: unshielded_bypass, confidence: 0.95, limit: 0, unit: start}
expect:
  mean: {max: 0.1}
  cvar_ci_low: {min: 0.1}
control:
  params: {column: frozen_bypass}
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  The finding of [[VER-cmdp-tail]], stated as the source predicts it. The control is the learner with no multiplier,
  whose mean hides nothing: it is over the limit too. A run behind the shield can't serve, because a log of zeros puts no
  upper bound on the tail.
