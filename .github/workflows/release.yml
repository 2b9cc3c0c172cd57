# Publishes a release when a version tag is pushed. See docs/releasing.md.
# Each step is one line, which the tests read from here and run.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install build
      - run: python -m build
      - run: python -m pip install dist/*.whl
      - run: python .ci/release_notes.py "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" > dist/notes.md
      - run: heft package-module --out dist --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist
          if-no-files-found: error

  test:
    # After the build, which refuses a wrong tag within a minute.
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          # One test installs Heft from this checkout by its git URL, which needs the history.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "20"
      # It installs what it needs, and Chromium too if the runner has none.
      - run: .ci/run

  publish:
    needs: [build, test]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    # The one job that may write runs none of the project's code, and none of its dependencies.
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/*.whl dist/heft.zip dist/module.json --repo "$GITHUB_REPOSITORY" --verify-tag --title "Heft ${GITHUB_REF_NAME#v}" --notes-file dist/notes.md
        env:
          GH_TOKEN: ${{ github.token }}
