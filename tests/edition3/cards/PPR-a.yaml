id: PPR-a
title: A made-up paper
version: v1
file: sources/PPR-a.txt
venue: Nowhere
