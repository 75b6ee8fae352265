site_name: A lending library
exclude_docs: .generated/
markdown_extensions:
  - pymdownx.snippets:
      base_path: [docs/.generated]
      check_paths: true
nav:
  - Home: index.md
  - Stages:
      - '1. Book': stages/s01_book.md
  - Reference:
      - '1. Book': reference/s01_book.md
  - Instructors:
      - Notes: instructor/notes.md
