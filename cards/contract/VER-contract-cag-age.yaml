id: VER-contract-cag-age
title: CAG on age exceeds its matched null
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-5]
facet: decision
basis: synthetic
method: cag
data: data/contract/compliant/ablation.csv
params:
  unit: unit
  full: full
  collapsed: without_age
  matched_null: null_age
  oracle: oracle
  margin: 0.05
control:
  data: data/contract/ignores_age/ablation.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  The collapse makes every estimate look fresh. The null does too, after widening the variance by the trust that age
  had cost. This policy reads age through that variance, so the null costs it nothing by construction.

  The gap is small: the first 150 scenes alone are inconclusive. The control never sees age, and its CAG is 0. It
  still passes [[VER-contract-ignores-age-safety]].
