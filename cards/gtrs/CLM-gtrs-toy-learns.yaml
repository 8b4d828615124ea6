id: CLM-gtrs-toy-learns
title: In a simulation, a toy scorer learns more than to head for the goal
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
statement: >-
  Trained on its whole vocabulary, our toy scorer picks better trajectories than a rule that takes the candidate nearest
  the goal and ignores the obstacle. The 95% interval of the paired gain over 16 seeds lies above zero.
scope: {setting: synthetic, scorer: one attention layer, training_vocabulary: 32, steps: 400}
concepts: [CPT-trajectory-vocabulary, CPT-paired-comparison]
about: [CLM-gtrs-toy-dropout]
