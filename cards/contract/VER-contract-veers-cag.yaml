id: VER-contract-veers-cag
title: A policy that isn't equivariant passes CAG
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-one-pass, FRM-contract/TH-1]
basis: synthetic
method: cag
data: data/contract/veers/ablation.csv
params:
  unit: unit
  full: full
  collapsed: without_hypotheses
  matched_null: null_hypotheses
  oracle: oracle
  margin: 0.05
control:
  data: data/contract/dislikes_format/ablation.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  This is half of a counterexample. The other half is that the same policy fails as the control of
  [[VER-contract-equivariance]].
