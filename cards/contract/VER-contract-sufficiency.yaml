id: VER-contract-sufficiency
title: The backbone's input is enough to say whether to wait
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-2, FRM-contract/TH-3]
facet: representation
basis: synthetic
method: projection-loss
data: data/contract/probes.csv
params:
  unit: unit
  observation: scene
  state: age
  target: must_wait
  representation: compliant
  max_bits: 0.1
control:
  params: {representation: coarse}
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  One query is tested: whether the estimate is 0.1 s old. The control keeps one bit of age, cut at 0.2 s. It passes
  [[VER-contract-coarse-retention]], and can't answer the query.
