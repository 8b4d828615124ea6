"""The GitHub workflow that `kb init` writes."""

import json
import re
from pathlib import Path

from kb.store import git
from kb.store.installation import installed_from

WORKFLOW_FILE = ".github/workflows/kb.yml"

_WORKFLOW = """\
# Gates pull requests, and publishes the site from the default branch.
# GitHub reads this file only from .github/workflows/ at the top of the repository.
name: kb

on:
  pull_request:
  push:
    branches: <branches>  # The default branch must be among them.
  workflow_dispatch:

env:
  # Where the runner gets kb, as `pip install` takes it. Give git+URL@COMMIT of a clone that you
  # trust, or the path of a wheel in this repository. kb is on no package index, so its name won't do.
  KB_SOURCE: <source>
  # The folder that holds kb.yaml.
  KB_DIR: <folder>

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    # Only a pull request may report the required status `check`. Any other run of that name would count
    # as a pass, even a skipped one.
    name: ${{ github.event_name == 'pull_request' && 'check' || 'build' }}
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - name: Fetch the base's Git LFS files, to compare with
        if: github.event_name == 'pull_request'
        uses: actions/checkout@v7
        with:
          ref: ${{ github.base_ref }}
          fetch-depth: 0
          lfs: true
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0  # --base and --history read earlier commits.
          lfs: true  # A pointer is not the data.
          submodules: recursive  # They may hold cards, records or data.
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install kb
        run: |
          if [[ "$KB_SOURCE" != */* && "$KB_SOURCE" != *.whl ]]; then
            echo "::error::Set KB_SOURCE in .github/workflows/kb.yml to the git URL or the wheel that kb is installed from."
            exit 1
          fi
          python -m pip install -- "$KB_SOURCE"

      - name: Summarize what changed in meaning
        if: github.event_name == 'pull_request'
        # On structural errors `kb diff` exits 1, and the next step shows them.
        run: kb -C "$KB_DIR" diff "$BASE" --markdown >> "$GITHUB_STEP_SUMMARY" || [ $? -eq 1 ]
      - name: Lint, with the reviewers and gates of the base
        if: github.event_name == 'pull_request'
        run: kb -C "$KB_DIR" lint --base "$BASE" --format github
      - name: Lint, and look for records that were removed
        if: github.event_name != 'pull_request'
        run: kb -C "$KB_DIR" lint --history --format github
      - name: Check the manuscripts that kb.yaml lists
        run: kb -C "$KB_DIR" paper check --format github
      # This executes the checks, so it needs their data and what their code imports. Name checks to run fewer.
      - name: Recompute the recorded runs
        if: github.event_name == 'pull_request'
        run: kb -C "$KB_DIR" run --verify

      - name: Build the site
        run: kb -C "$KB_DIR" build
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: ${{ env.KB_DIR }}/_site

  # Needs Settings > Pages > Source: GitHub Actions. A Pages site may be public though its repository is not.
  publish:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: check
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
"""  # noqa: E501


def workflow(root: Path) -> str:
    """For the knowledge base in this folder."""
    values = {
        "folder": git.folder_in_repository(root).rstrip("/") or ".",
        "source": installed_from(root),
        "branches": list(dict.fromkeys(filter(None, [_default_branch(root), "main", "master"]))),
    }
    return re.sub(r"<(\w+)>", lambda name: json.dumps(values[name[1]], ensure_ascii=False), _WORKFLOW)


def _default_branch(root: Path) -> str:
    """A clone knows it. In a new repository, it is the only branch there is."""
    remote = git.answer(root, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
    return remote.removeprefix("refs/remotes/origin/") or git.answer(root, "branch", "--show-current")
