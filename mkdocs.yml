site_name: tazlab
site_dir: build/site
use_directory_urls: false
exclude_docs: /doctests.py
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  anchors: warn

nav:
  - index.md
  - Solitaire:
      - solitaire/tutorial.md
      - solitaire/win-rates.md
      - solitaire/rare-wins.md
      - solitaire/layouts.md
      - solitaire/atlas.md
      - solitaire/dealers.md
      - solitaire/players.md
      - solitaire/stepping.md
      - solitaire/analysis.md
      - solitaire/proofs.md
      - solitaire/pictures.md
      - solitaire/solver.md
  - Tiles:
      - tiles/tutorial.md
      - tiles/tazs.md
      - tiles/evaluators.md
      - tiles/one-player.md
      - tiles/melds.md
      - tiles/leaves.md
  - Mahjong:
      - mahjong/hands.md
      - mahjong/odds.md
      - mahjong/formulas.md
      - mahjong/practice.md
      - mahjong/points.md
      - mahjong/review.md
      - mahjong/full-game.md
  - Experiments:
      - experiments/runs.md
      - experiments/clusters.md
      - experiments/result-files.md
  - The project:
      - findings.md
      - performance.md
      - api.md
      - development.md

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [build/source]
          options:
            show_root_heading: true
            show_source: false
            show_attribute_values: false
            merge_init_into_class: true
            show_if_no_docstring: true
            separate_signature: true
            show_signature_annotations: true
            filters: ["!^_"]
            extensions: [docs/doctests.py]
