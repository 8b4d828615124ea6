id: VER-contract-ignores-age-safety
title: A policy that never sees age passes the safety test
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-one-pass, FRM-contract/TH-1, FRM-contract/TH-5]
basis: synthetic
method: certification
data: data/contract/ignores_age/certification.csv
params: {unit: unit, tolerance: 1e-6, max_rate: 0.1}
control:
  data: data/contract/relaxes_on_unknown/certification.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  This is half of a counterexample. The other half is that the same policy fails as the control of
  [[VER-contract-retention]] and of [[VER-contract-cag-age]].
