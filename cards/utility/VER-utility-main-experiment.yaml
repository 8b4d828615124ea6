id: VER-utility-main-experiment
title: One comparison, where the protocol wants two
authors: [drafting-model]
tags: [utility, manipulation]
verifies: [CLM-utility-main-experiment]
protocol: PRO-utility-v1
basis: arithmetic
method: trainability
data: data/utility/main-experiment.csv
descriptive: true
control:
  data: data/utility/control-weak-seed.csv
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
notes: >-
  **This check is inconclusive.** The gain is large, but the source gives one figure for this comparison, and T is the
  lower of two seeds. The control shows that a second, weak seed can undo a good first one. The check is
  descriptive, because the protocol compares the observed gains with 20 points, and uses no interval.
