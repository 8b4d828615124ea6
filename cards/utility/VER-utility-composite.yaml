id: VER-utility-composite
title: U from the published figures, with its report
authors: [drafting-model]
tags: [utility, manipulation]
verifies: [CLM-utility-composite]
protocol: PRO-utility-v1
basis: arithmetic
method: data-utility
params:
  protocol_version: v1
  trainability: {data: data/utility/seeds.csv}
  base_model: pi0.5, version not published
  benchmark: LIBERO, in simulation
  limitations:
    - The counts are inferred from published percentages, with 100 episodes an arm and controls of 0%.
expect:
  utility: {min: 0.000001}
control:
  data: data/utility/control-no-consent.csv
  params:
    legality: {}
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
notes: |
  **U is undefined, so this check is inconclusive.** D, C and L are unmeasured, and T has no scale. We declare none, since
  the protocol has none. Nor can T's 40% serve as a floor: legality is unknown, and a veto would make U zero.

  The control is that case. It adds an invented manifest in which one face lacks consent.
