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
  params: {column: shielded_baseline}
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  The finding of [[VER-cmdp-tail]], stated as the source predicts it. The control is a run behind the shield, whose
  mean also passes but hides no tail.
