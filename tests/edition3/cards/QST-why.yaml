id: QST-why
title: Why is it cheap?
authors: [author@example.org]
text: Does [[FRM-a/TH-1]] explain the cost?
answered_by: [FRM-a/TH-1, CLM-cheap]
see: PPR-a
stage: open
asked: 2026-01-31
budgets: [3, 0.5]
