format: 1
title: Edition 3
reviewers:
  - {id: reviewer@example.org, kind: human}
gates:
  G2: {kind: QST}
macros:
  R: '\mathbb{R}'
  norm: '\left\lVert #1 \right\rVert'
  size: '\norm{#1}^2'
fields:
  PPR: {venue: {type: text, required: true}}
  TH: {weight: {type: number}}
  VER: {ticket: {type: url}}
kinds:
  QST:
    title: Question
    fields:
      text: {type: prose, required: true}
      answered_by: {link: [CLM, TH], list: true, rests_on: true}
      see: {link: any}
      stage: {choice: [open, answered], label: 阶段}
      asked: {type: date}
      budgets: {type: number, list: true}
queries:
  open-questions:
    sql: SELECT id FROM cards WHERE stage = 'open'
    level: warning
    message: '{id} is still open'
