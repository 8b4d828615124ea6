id: CLM-utility-main-experiment
title: The 50-trajectory package is significantly trainable
authors: [drafting-model]
tags: [utility, manipulation]
statement: >-
  The package of the main experiment, which scored 86% against 0%, gains at least 20 points on each of two seeds, as
  [[PRO-utility-v1]] requires.
scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
concepts: [BMK-libero, CPT-matched-control]
about: [FRM-utility/OB-1]
notes: The source doesn't say whether its seeded runs used this package and this control.
