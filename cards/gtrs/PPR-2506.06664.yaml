id: PPR-2506.06664
title: Generalized Trajectory Scoring for End-to-end Multimodal Planning
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
creators:
  - Zhenxin Li
  - Wenhao Yao
  - Zi Wang
  - Xinglong Sun
  - Joshua Chen
  - Nadine Chang
  - Maying Shen
  - Zuxuan Wu
  - Shiyi Lan
  - Jose M. Alvarez
year: 2025
arxiv: '2506.06664'
url: https://arxiv.org/abs/2506.06664
version: v1
about: [BMK-006]
notes: |
  The report on GTRS, NVIDIA's winning entry in the NAVSIM v2 challenge. Its code is at NVlabs/GTRS on GitHub.

  We have not read the paper itself. [[FRM-2506.06664]] was drafted from a Chinese reconstruction of v1, and the
  title and creators are from the BibTeX entry in a copy of the code's README. We have not looked for later versions.
