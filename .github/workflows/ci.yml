name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    env:
      RUNIR_CI_CACHE: /var/cache/run-ir
    steps:
      # Without git the checkout is a plain archive, and .ci/run lists the files with git.
      - run: apt-get update && apt-get install --yes --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ${{ env.RUNIR_CI_CACHE }}/tidy
          key: tidy-${{ github.sha }}
          restore-keys: tidy-
      - run: .ci/run
