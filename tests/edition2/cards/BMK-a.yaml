id: BMK-a
title: BMK-a
authors: [author@example.org]
description: A made-up suite.
