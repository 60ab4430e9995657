# Crawls the sources in timra.toml every night, and publishes the search on GitHub Pages.
# The action caches .timra/, so each run fetches only what changed. When the build fails, the
# later steps do not run, and the last search stays up.
name: Crawl

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      allow-loss:
        description: Publish even if many pages are gone
        type: boolean

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  crawl:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/timra@v0.1.0
        with:
          out: search
          args: ${{ inputs.allow-loss && '--allow-loss' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: search
      - uses: actions/deploy-pages@v5
