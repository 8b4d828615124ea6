id: PPR-a
title: PPR-a
version: v1
file: sources/PPR-a.txt
year: 2025
