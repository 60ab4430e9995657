site_name: Harbour handbook
site_url: https://example.com/handbook/
repo_url: https://example.com/source
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: deep purple }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: deep purple }
markdown_extensions: [attr_list, { toc: { permalink: true } }]
draft_docs: unfinished.md
plugins:
  - timra
  - blog
  - meta
