id: VER-contract-equivariance
title: Mirroring the scene mirrors the action, and reordering hypotheses changes nothing
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-1]
facet: semantic
basis: synthetic
method: equivariance
data: data/contract/compliant/equivariance.csv
params: {unit: unit, tolerance: 1e-6, max_rate: 0.1}
control:
  data: data/contract/veers/equivariance.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The control aims 0.03 to the right of every target, so it is 0.06 out in a mirror. It is shown the same input as the
  compliant policy, which passes [[VER-contract-retention]], and it passes [[VER-contract-veers-cag]]. So neither a
  probe nor CAG would have caught it.
