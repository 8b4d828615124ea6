format: 1
title: Edition 2
papers: [paper/main.tex, paper/notes.md]
reviewers:
  - {id: reviewer@example.org, kind: human}
gates:
  G2: {kind: BMK}
