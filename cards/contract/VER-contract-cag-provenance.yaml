id: VER-contract-cag-provenance
title: CAG on provenance
authors: [drafting-model]
tags: [contract, policy-interface]
verifies: [CLM-contract-provenance]
basis: synthetic
method: cag
data: data/contract/compliant/ablation.csv
params:
  unit: unit
  full: full
  collapsed: without_provenance
  matched_null: null_provenance
  oracle: oracle
  margin: 0.05
control:
  data: data/contract/random/ablation.csv
scope: {setting: synthetic, task: docking, regime: fixed}
notes: |
  **This check fails.** Dropping the sources changes no score. The reading is `unused`, since an oracle does better,
  but that gap comes from stale estimates and wrong guesses of the side. Every scene has the same sources, so they
  could not close it. The control reads nothing.
