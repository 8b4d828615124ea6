id: CPT-ray-geometry-supervision
title: Ray geometry supervision
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
aliases: [explicit geometry supervision, 显式几何监督, 射线几何监督]
definition: |
  Using a measured depth to constrain the density along its ray, and not just the depth that the ray renders. Space
  before the surface should be empty, and the rendering weight should lie near the surface. Space behind it is unknown.

  Rendered depth alone allows much more: half the weight at 1 m and half at 3 m renders a perfect 2 m.
