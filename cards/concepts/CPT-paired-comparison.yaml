id: CPT-paired-comparison
title: Paired comparison
authors: [drafting-model]
tags: [statistics]
aliases: [paired difference, 配对比较, 配对差]
about: [CPT-matched-control]
definition: |
  Two conditions are measured on the same $n$ units (scenes, seeds or episodes), and the analysis is of the
  differences $d_i = x_i - y_i$:

  $$\bar d = \frac1n \sum_{i=1}^n d_i, \qquad \operatorname{Var}(\bar d) = \frac{\sigma_x^2 + \sigma_y^2 - 2\operatorname{Cov}(x, y)}{n}$$

  What the two conditions share in a unit, such as its difficulty, cancels. The variance above needs independent
  units, so a bootstrap resamples whole units, never the frames or repeats within one.
