site_name: opconform
site_description: Conformance tests for ML kernels and runtimes, with derived error bounds

theme:
  name: material
  font: false # The site loads nothing from other servers.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

# The hook gives the site the repository's layout, so these paths start at its root.
hooks: [docs/site_layout.py]
nav:
  - Overview: README.md
  - Guides:
      - docs/first-kernel.md
      - docs/triton-tutorial.md
      - docs/models.md
      - docs/kernel-failed.md
      - docs/adding-a-runtime.md
      - docs/coming-from.md
      - examples/README.md
  - Reference:
      - docs/glossary.md
      - docs/pytorch.md
      - docs/generated-kernels.md
      - docs/variations.md
      - docs/case-format.md
      - docs/running.md
      - docs/targets.md
      - docs/native.md
      - docs/quantized.md
      - docs/tolerances.md
      - docs/onnxruntime-ops.md
      - Error bounds:
          - docs/bounds.md
          - docs/bounds/shape.md
          - docs/bounds/llm.md
          - docs/bounds/loss.md
          - docs/bounds/linalg.md
          - docs/bounds/vision.md
          - docs/bounds/recurrent.md
          - docs/bounds/signal.md
          - docs/bounds/control.md
          - docs/bounds/text.md
          - docs/bounds/random.md
      - docs/pytorch-limits.md
      - docs/audit.md
      - docs/search.md
      - docs/known-failures.md
      - docs/ci.md
      - docs/reports.md
      - docs/api.md
      - docs/ops.md
      - docs/limits.md
  - Measurements:
      - docs/findings.md
      - docs/speed.md
  - Development:
      - CONTRIBUTING.md
      - docs/adding-an-op.md
      - CHANGELOG.md
watch: [README.md, CONTRIBUTING.md, CHANGELOG.md, examples, harness, plugins, reference]

# With --strict, each of these fails the build.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      # A heading gets the same anchor as on GitHub.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [harness, reference, plugins]
          options:
            # `Target.precision_of` is for the harness alone.
            filters: ["!^_", "!^precision_of$"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            preload_modules: [opconform_reference]
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false
