id: PPR-a
title: An invented source
creators: [Test Author]
year: 2026
arxiv: 0000.00010
doi: 10.0000/example
url: https://example.org/a
version: 1.10
file: data/source.txt
tags: [on, 017]
