id: CPT-017
title: PDMS
authors: [drafting-model]
tags: [driving, metric]
aliases: [Predictive Driver Model Score, PDM Score, PDM 分数]
about: [BMK-006]
definition: |
  NAVSIM v1's score for one planned trajectory, between 0 and 1. The plan is simulated for four seconds among
  traffic that replays its log, and scored as

  $$\mathrm{PDMS} = \mathrm{NC} \cdot \mathrm{DAC} \cdot \frac{5\,\mathrm{EP} + 5\,\mathrm{TTC} + 2\,\mathrm{C}}{12}$$

  | Term | Rewards | Values |
  |---|---|---|
  | NC | No collision at the ego vehicle's fault | 0, ½, 1 |
  | DAC | Staying in the drivable area | 0, 1 |
  | EP | Progress | 0 to 1 |
  | TTC | Enough time to collision | 0, 1 |
  | C | Comfort | 0, 1 |

  NC and DAC multiply, so no amount of progress makes up for a zero in either. Papers give the mean over scenes,
  times 100. Because of the product, that mean can't be recomputed from the means of the terms.

  NAVSIM v2 ([[BMK-006]]) uses EPDMS, a different score. Figures in the two are not comparable.
notes: The formula and ranges are from docs/metrics.md in autonomousvision/navsim on GitHub (commit 0811876c).
