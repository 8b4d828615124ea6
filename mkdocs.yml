# `kb build` extends these settings. Without the two folders, a plain `mkdocs build` would wipe site/.
site_name: Evaluation claims in learning and robotics
docs_dir: site
site_dir: _site
theme:
  name: material
  font: false
