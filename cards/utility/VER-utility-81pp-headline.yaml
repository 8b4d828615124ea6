id: VER-utility-81pp-headline
title: The protocol's rule against the 81-point headline
authors: [drafting-model]
tags: [utility, manipulation]
verifies: [CLM-utility-81pp-headline, FRM-utility/TH-2]
protocol: PRO-utility-v1
basis: arithmetic
method: trainability
data: data/utility/seeds.csv
expect:
  delta_pp: {equals: 81}
control:
  data: data/utility/control-weak-seed.csv
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published, reading: the headline is the result for T}
notes: |
  **This check fails.** 81 is the better seed, and the rule takes the worse, 71. The failure doesn't depend on our
  assuming controls of 0%: a higher control rate could only lower the gain.

  The control's invented seeds also have a best gain of 81, so a method that took the best would pass them.
