id: CPT-calibration
title: Calibration
authors: [drafting-model]
tags: [statistics]
aliases: [probability calibration, 校准, 概率校准]
about: [CPT-distribution-shift]
definition: |
  Stated uncertainty agrees with observed frequency. A forecast $\hat p$ of an event $Y$ is calibrated when

  $$\Pr(Y = 1 \mid \hat p = p) = p \quad \text{for every } p,$$

  and an interval is calibrated when it covers the truth as often as its level says.

  Calibration is not accuracy: always forecasting the base rate is calibrated, and tells no cases apart. Nor need it
  survive a [[CPT-distribution-shift]].
