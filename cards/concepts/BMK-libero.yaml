id: BMK-libero
title: LIBERO
authors: [drafting-model]
tags: [manipulation, benchmark]
about: [CPT-distribution-shift]
description: |
  A simulated benchmark of language-conditioned robot manipulation (语言条件机器人操作), made to study how knowledge
  transfers in lifelong learning. Its 130 tasks come with demonstrations, in four suites:

  | Suite | Tasks | What varies |
  |---|---|---|
  | LIBERO-Spatial | 10 | Where the objects are |
  | LIBERO-Object | 10 | Which object is handled |
  | LIBERO-Goal | 10 | What is to be done |
  | LIBERO-100 | 100 | All three. It is split into LIBERO-90 and the long-horizon LIBERO-10 |

  Two success rates are comparable only if they agree on the suite, the initial states, the cameras and the step limit.
metrics:
  - Task success rate (任务成功率)
notes: The benchmark is at Lifelong-Robot-Learning/LIBERO on GitHub.
