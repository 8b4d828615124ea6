id: BMK-a
title: A benchmark
authors: [second@example.org]
description: Eight episodes.
metrics: [cost]
