"""The GitHub workflow that `kb init` writes."""

import json

WORKFLOW_FILE = ".github/workflows/kb.yml"

_WORKFLOW = """\
# Gates pull requests, and publishes the site from the default branch.
# GitHub reads this file only from .github/workflows/ at the top of the repository.
name: kb

on: [pull_request, push, workflow_dispatch]

env:
  # SET THIS: where kb comes from, as `pip install` takes it. Give git+URL@COMMIT of a clone that you
  # trust, or the path of a wheel in this repository. kb is on no package index, so its name won't do.
  KB_SOURCE: ""
  # The folder that holds kb.yaml.
  KB_DIR: <folder>

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    if: github.event_name == 'pull_request' || github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # --base and --history read earlier commits.
          lfs: true  # A pointer is not the data.
          submodules: recursive  # They may hold cards, records or data.
          persist-credentials: false
      - uses: actions/setup-python@v5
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
      - uses: actions/upload-pages-artifact@v3
        if: github.event_name != 'pull_request'
        with:
          path: ${{ env.KB_DIR }}/_site

  # Needs Settings > Pages > Source: GitHub Actions. A Pages site may be public though its repository is not.
  publish:
    if: github.event_name != 'pull_request'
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
        uses: actions/deploy-pages@v4
"""  # noqa: E501


def workflow(folder: str) -> str:
    """For a knowledge base in this folder of its repository."""
    return _WORKFLOW.replace("<folder>", json.dumps(folder.rstrip("/") or ".", ensure_ascii=False))
