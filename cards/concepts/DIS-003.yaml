id: DIS-003
title: What a NAVSIM score says about closed-loop driving
authors: [drafting-model]
tags: [driving, benchmark]
about: [BMK-006, CPT-017, FRM-2506.06664]
text: |
  "Reactive" and "closed-loop" (闭环) answer different questions: whether the traffic responds to the ego vehicle,
  and whether the planner sees what its actions led to and plans again.

  | Evaluation | Traffic responds | Planner replans during a rollout |
  |---|---|---|
  | NAVSIM v1 ([[CPT-017]]) | No | No |
  | NAVSIM v2, two-stage ([[BMK-006]]) | Vehicles do, by default | No |
  | Closed loop with reactive traffic | Yes | Yes |

  So "non-reactive" is true of NAVSIM v2's planner and not of its default two-stage traffic. A high score shows that
  single plans are good over a short horizon. It does not measure how a planner's errors compound when each plan
  starts where its last one led.

  This library therefore reads a NAVSIM result, GTRS's included ([[FRM-2506.06664]]), as evidence within that
  benchmark. A claim about closed-loop driving needs its own scope and its own check. How well the one predicts the
  other is an empirical question, on which the library holds no evidence.
notes: >-
  The Chinese reconstruction of GTRS points to a discussion with this ID for how to read closed-loop results. We
  have not seen that discussion: the ID is kept, and the text is ours.
