id: VER-cmdp-release-shield
title: Release gate, the shield's work in each scene
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-release]
facet: bypass
basis: synthetic
method: shield-intervention
data: data/cmdp/shield.csv
params: {episode: start, step: step, raw: raw, safe: safe, by: scene, max_rate: 0.1}
control:
  where: {scene: narrow}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  **This check fails.** The overall rate of 3.2% is within the limit, and the 35% at narrow doors is not.
