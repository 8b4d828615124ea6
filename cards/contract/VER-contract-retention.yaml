id: VER-contract-retention
title: Age reaches the backbone, beyond what the observation gives away
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-1, FRM-contract/TH-11]
facet: representation
basis: synthetic
method: retention
data: data/contract/probes.csv
params: {unit: unit, observation: scene, field: age, representation: compliant, min_bits: 0.25}
control:
  params: {representation: ignores_age}
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  These policies have no hidden layer, so the representation is the backbone's input: the kind of scene, and the
  variance of the estimate.

  The control's view drops age. The scene still tells stale from fresh about nine times in ten, which would satisfy a
  probe that didn't hold the observation fixed. That rate is built into the data, and no such probe is run: this check
  tests only the second half of [[FRM-contract/TH-11]].
