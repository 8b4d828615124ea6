id: VER-cmdp-shield-overall
title: Over all scenes, the shield seldom steps in
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-7]
basis: synthetic
method: shield-intervention
data: data/cmdp/shield.csv
params: {episode: start, step: step, raw: raw, safe: safe, max_rate: 0.1}
control:
  where: {scene: narrow}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  The shield changes 3.2% of steps. The control keeps only the narrow doors.
