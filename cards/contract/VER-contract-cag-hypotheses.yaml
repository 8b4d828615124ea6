id: VER-contract-cag-hypotheses
title: CAG on hypotheses exceeds its matched null
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-complies, FRM-contract/TH-7]
facet: decision
basis: synthetic
method: cag
data: data/contract/compliant/ablation.csv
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
  The collapse merges the two docks into one Gaussian. The null has that format, and keeps the likelier dock.

  The control freezes whenever it is given a single hypothesis. Its CAG is large, but it loses just as much under the
  null, so the gap is no evidence of use. It has 80 scenes, since 60 left its result inconclusive.
