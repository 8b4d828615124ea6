id: CLM-gtrs-toy-dropout
title: In a simulation, vocabulary dropout gives a toy scorer a detectable gain
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
statement: >-
  In our toy task, a scorer trained on random halves of its vocabulary picks better trajectories than one trained on
  all of it, by enough that the 95% interval of the paired gain over 16 seeds lies above zero.
scope: {setting: synthetic, scorer: one attention layer, training_vocabulary: 32, steps: 400}
concepts: [CPT-trajectory-vocabulary, CPT-paired-comparison, CPT-distribution-shift]
about: [FRM-2506.06664/AX-2, FRM-2506.06664/OB-2, CLM-gtrs-toy-learns]
