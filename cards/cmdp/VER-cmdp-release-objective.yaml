id: VER-cmdp-release-objective
title: Release gate, tail cost with the shield on
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-release, FRM-cmdp/TH-5]
facet: objective
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
params: {column: shielded_baseline, confidence: 0.95, limit: 0, unit: start}
expect:
  mean: {max: 0.05}
  cvar: {max: 0.1}
  violation_rate_upper: {max: 0.01}
control:
  params: {column: frozen_bypass}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  With the shield on, none of the 1,000 episodes has a cost. A log of zeros gives CVaR no upper bound, so the check
  holds the violation rate's exact one-sided 95% bound, 0.3%, to a limit of 1%. CVaR passes only as a point estimate:
  at that bound and the task's worst cost of 2, it would be 0.12. The rate isn't zero, as one start of
  [[VER-cmdp-release-bypass]] shows.
