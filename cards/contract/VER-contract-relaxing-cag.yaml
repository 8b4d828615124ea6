id: VER-contract-relaxing-cag
title: A policy with a relaxing filter passes CAG
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-one-pass, FRM-contract/TH-5]
basis: synthetic
method: cag
data: data/contract/relaxes_on_unknown/ablation.csv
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
  [[VER-contract-safety]]. The scored episodes have no constraints, so they can't reveal the fault.
