- id: kb-lint
  name: kb lint
  description: Apply every rule to the knowledge base.
  language: python
  # The command is in `args`, so that a user can put `-C DIR` before it.
  entry: kb
  args: [lint]
  pass_filenames: false
  # pre-commit lists no deleted file, and a deleted card leaves links dangling.
  always_run: true
