id: VER-contract-still-dock
title: Where the dock never moves, heeding age gains nothing
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-still-dock, FRM-contract/TH-4]
basis: synthetic
method: paired-bootstrap
data: data/contract/still_dock/ablation.csv
params: {unit: unit, a: full, b: without_age, seed: 0}
expect:
  ci_high: {max: 0.05}
control:
  data: data/contract/compliant/ablation.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The policy is the one that passes [[VER-contract-sds-bands]]. Here it waits on estimates that are still good. The
  control is the same policy in the task whose dock moves, where age is worth something.
