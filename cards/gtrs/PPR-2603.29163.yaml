id: PPR-2603.29163
title: 'SparseDriveV2: Scoring is All You Need for End-to-End Autonomous Driving'
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
creators: [Wenchao Sun, Xuewu Lin, Keyu Chen, Zixiang Pei, Xiang Li, Yining Shi, Sifa Zheng]
year: 2026
arxiv: '2603.29163'
url: https://arxiv.org/abs/2603.29163
about: [CPT-017, BMK-006, DIS-gtrs-sparsedrivev2]
notes: |
  Argues that a planner can do without generated proposals once its fixed vocabulary is dense enough. Every
  trajectory is a pairing of a path with a speed profile. The two are scored apart, and only a shortlist of pairs
  is scored in full, which keeps a very large vocabulary affordable.

  With a ResNet-34 backbone, the authors report 92.0 PDMS and 90.1 EPDMS on NAVSIM.

  The title, creators and figures are from the README of swc-17/SparseDriveV2 on GitHub (commit 1d99d847). We have
  not read the paper itself, and have not formalized it.
