id: VER-contract-coarse-retention
title: An insufficient representation passes the retention probe
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-one-pass, FRM-contract/TH-2]
basis: synthetic
method: retention
data: data/contract/probes.csv
params: {unit: unit, observation: scene, field: age, representation: coarse, min_bits: 0.25}
control:
  params: {representation: ignores_age}
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  This is half of a counterexample. The other half is that the same representation fails as the control of
  [[VER-contract-sufficiency]].
