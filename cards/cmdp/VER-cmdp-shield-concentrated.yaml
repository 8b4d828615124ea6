id: VER-cmdp-shield-concentrated
title: The shield's work is concentrated at narrow doors
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-7]
basis: synthetic
method: shield-intervention
data: data/cmdp/shield.csv
params: {episode: start, step: step, raw: raw, safe: safe, by: scene, max_rate: 0.99}
expect:
  intervention_rate: {max: 0.1}
  worst_slice_rate: {min: 0.2}
control:
  where: {scene: wide}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  The shield changes 35% of steps before a narrow door, and none before a wide one. `max_rate` is set out of the way,
  so that `expect` decides. [[VER-cmdp-release-shield]] holds the same log to a real limit. The control keeps only the
  wide doors.
