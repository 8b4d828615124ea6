id: CPT-context-observability
title: Context observability
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
aliases: [visible support, 可观测性, 上下文可观测性]
definition: |
  How many of the views that a model was given (the *context*) see a surface point on which it is tested (the *query*).
  A view sees a point that is in its frame and agrees with its depth map. A point that no view sees can only be guessed,
  so an error there means something other than an error where several views agree.

  This is not the observability of control theory, which asks whether outputs determine a system's state.
