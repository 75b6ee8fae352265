# `course build` copies this from `title` in pyproject.toml.
site_name: "Blackjack: a course in objects"
site_description: Learn object-oriented programming in Python by building blackjack.
site_url: !ENV COURSE_SITE_URL  # The "not found" page needs it to find its styles.

theme:
  name: material
  font: false
  icon:
    logo: material/cards-playing
  features:
    - content.code.copy
    - navigation.footer
    - navigation.top
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      accent: deep orange
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      accent: amber
      toggle: {icon: material/weather-sunny, name: Switch to light}

plugins:
  - meta:  # A folder's meta.yml sets the weight of its pages in a search.
      meta_file: meta.yml  # The usual name starts with a dot, and a release leaves such files out.
  - search:
      # Punctuation ends a word, so that `classmethod` finds `@classmethod`.
      separator: '(?:[\s\-,:;!?=@.()\[\]{}"''`/*+^~]|&(?:lt|gt|quot|amp|#x27|#39);)+'
      # Readers paste error messages. Every word counts, and one in a heading does not decide alone.
      pipeline: []
      fields:
        title: {boost: 3}
        tags: {boost: 4}
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            allow_inspection: false
            extensions: [docs/assets/fence_examples.py]
            filters: ["!^_[^_]", "!^__slots__"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.details
  - pymdownx.highlight:
      pygments_lang_class: true  # examples.js finds the runnable examples by it
  - pymdownx.keys
  - pymdownx.snippets:
      base_path: [docs/.generated]
      check_paths: true
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
  - pymdownx.tabbed:
      alternate_style: true

extra_css: [assets/css/site.css, assets/css/practice.css]
extra_javascript:
  - assets/js/diagrams.js
  - {path: assets/js/examples.js, type: module}
  - {path: assets/js/practice/main.js, type: module}

# A student meets a lab's change request only when its first part passes.
not_in_nav: stages/*_change.md

# These are for `course slides`.
exclude_docs: /instructor/slides/

validation:
  omitted_files: warn
  anchors: warn

# `course build` lists the stages under each heading, and drops entries whose page is missing.
nav:
  - Home: index.md
  - Setting up: setup.md
  - Working on a stage: working.md
  - Working with an AI assistant: assistants.md
  - The rules: rules.md
  - Workbench: workbench.md
  - Stages:
      - 'Lab: Warm-up': stages/lab_warmup.md
      - '1. Card': stages/s01_card.md
      - 'Lab: Classes from nothing': stages/lab_classes.md
      - '2. Deck': stages/s02_deck.md
      - '3. Hand': stages/s03_hand.md
      - 'Lab: Objects that work together': stages/lab_teamwork.md
      - '4. Players': stages/s04_players.md
      - '5. Game': stages/s05_game.md
      - 'Lab: Debugging': stages/lab_debugging.md
      - 'Lab: Families': stages/lab_families.md
      - '6. Testing': stages/s06_testing.md
      - '7. Money': stages/s07_money.md
      - 'Lab: Values': stages/lab_values.md
      - '8. Shoe': stages/s08_shoe.md
      - '9. Events': stages/s09_events.md
      - 'Lab: Refactoring': stages/lab_refactoring.md
      - 'Lab: Trees': stages/lab_trees.md
      - '10. Round': stages/s10_round.md
      - '10. Round, the states': stages/s10_round_states.md
      - '11. Moves': stages/s11_moves.md
      - 'Lab: Undo': stages/lab_undo.md
      - '12. Strategy': stages/s12_strategy.md
      - 'Lab: Capstone': stages/lab_capstone.md
  - Play in the browser: play.md
  - Play in a terminal: playing.md
  - The simulator: simulating.md
  - Glossary: glossary.md
  - Details and limits: limits.md
  - API reference:
      - 'Lab: Warm-up': reference/lab_warmup.md
      - '1. Card': reference/s01_card.md
      - 'Lab: Classes from nothing': reference/lab_classes.md
      - '2. Deck': reference/s02_deck.md
      - '3. Hand': reference/s03_hand.md
      - 'Lab: Objects that work together': reference/lab_teamwork.md
      - '4. Players': reference/s04_players.md
      - '5. Game': reference/s05_game.md
      - 'Lab: Debugging': reference/lab_debugging.md
      - 'Lab: Families': reference/lab_families.md
      - '6. Testing': reference/s06_testing.md
      - '7. Money': reference/s07_money.md
      - 'Lab: Values': reference/lab_values.md
      - '8. Shoe': reference/s08_shoe.md
      - '9. Events': reference/s09_events.md
      - 'Lab: Refactoring': reference/lab_refactoring.md
      - 'Lab: Trees': reference/lab_trees.md
      - '10. Round': reference/s10_round.md
      - '11. Moves': reference/s11_moves.md
      - 'Lab: Undo': reference/lab_undo.md
      - '12. Strategy': reference/s12_strategy.md
      - 'Lab: Capstone': reference/lab_capstone.md
  - For instructors:
      - Grading a term: instructor/term.md
      - Design and authorship: instructor/judging.md
      - Writing an exam: instructor/exams.md
      - Grading reference: instructor/reference.md
      - Releasing and adapting: instructor/releasing.md
      - Publishing the site: instructor/site.md
      - Writing a stage: instructor/authoring.md
      - Writing a question generator: instructor/generators.md
      - Benchmarks: instructor/benchmarks.md
      - Teaching the course: instructor/guide/index.md
      - Lectures: instructor/lectures.md
      - Teaching notes:
          - 'Lab: Warm-up': instructor/guide/lab_warmup.md
          - '1. Card': instructor/guide/s01_card.md
          - 'Lab: Classes from nothing': instructor/guide/lab_classes.md
          - '2. Deck': instructor/guide/s02_deck.md
          - '3. Hand': instructor/guide/s03_hand.md
          - 'Lab: Objects that work together': instructor/guide/lab_teamwork.md
          - '4. Players': instructor/guide/s04_players.md
          - '5. Game': instructor/guide/s05_game.md
          - 'Lab: Debugging': instructor/guide/lab_debugging.md
          - 'Lab: Families': instructor/guide/lab_families.md
          - '6. Testing': instructor/guide/s06_testing.md
          - '7. Money': instructor/guide/s07_money.md
          - 'Lab: Values': instructor/guide/lab_values.md
          - '8. Shoe': instructor/guide/s08_shoe.md
          - '9. Events': instructor/guide/s09_events.md
          - 'Lab: Refactoring': instructor/guide/lab_refactoring.md
          - 'Lab: Trees': instructor/guide/lab_trees.md
          - '10. Round': instructor/guide/s10_round.md
          - '11. Moves': instructor/guide/s11_moves.md
          - 'Lab: Undo': instructor/guide/lab_undo.md
          - '12. Strategy': instructor/guide/s12_strategy.md
          - 'Lab: Capstone': instructor/guide/lab_capstone.md
