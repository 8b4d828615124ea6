format: 1
title: 格式 1
language: zh
reviewers:
  - {id: first@example.org, kind: human, name: Test reviewer, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA8VrRSB4PbDDBMRdyJ29jJNr177cVsoFMrNCsU7lKot fixture}
  - {id: second@example.org, kind: human, retired: true}
  - {id: model@example.org, kind: model, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA8VrRSB4PbDDBMRdyJ29jJNr177cVsoFMrNCsU7lKot fixture}
gates:
  G1: {require_signature: true}
  G2: {kind: BMK, title: The scoring is right, checklist: [The metrics are those of the benchmark.], allow_self_review: true}
