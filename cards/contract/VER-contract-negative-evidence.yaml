id: VER-contract-negative-evidence
title: Dropping negative evidence costs more than its matched null
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies]
facet: decision
basis: synthetic
method: delta-j
data: data/contract/compliant/ablation.csv
params:
  unit: unit
  full: full
  without_neg: without_negative_evidence
  null_neg: null_negative_evidence
  margin: 0.05
control:
  data: data/contract/random/ablation.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  In about half of the scenes the prior favours the wrong side, and a sweep that saw nothing corrects it. We score
  docking, where the source asks for a ranking score. The control reads nothing, and so loses nothing.
