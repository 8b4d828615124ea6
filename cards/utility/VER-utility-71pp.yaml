id: VER-utility-71pp
title: The lowest complete seed gains 71 points
authors: [drafting-model]
tags: [utility, manipulation]
verifies: [CLM-utility-71pp, FRM-utility/TH-1]
protocol: PRO-utility-v1
basis: arithmetic
method: trainability
data: data/utility/seeds.csv
expect:
  delta_pp: {equals: 71}
  seeds: {equals: 2}
  significant: {equals: true}
control:
  data: data/utility/control-weak-seed.csv
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
notes: |
  Arithmetic on the source's percentages: nothing was trained or evaluated again. The counts assume the protocol's 100
  episodes an arm, and controls of 0%, which the source states only for its main experiment.

  The control's invented seeds gain 81 and 15. They would pass on their best or their mean, and must fail on their lowest.
