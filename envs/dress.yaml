# What the jobs run in under `--sdm conda`. tests/workflow/test_conda.py holds it to pyproject.toml.
# Libraries come from PyPI, so that they are the same builds as under `make setup`.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - charset-normalizer>=3.5,<4
      - ctranslate2>=4.9.5,<5
      - filelock>=4.7,<5
      - jinja2>=3.1
      - matplotlib>=3.9
      - networkx>=3.2
      - numpy>=2
      - onnx>=1.24,<2
      - onnx-ir>=0.1
      - onnxruntime>=1.32,<2
      - peft>=0.22,<1
      - platformdirs>=4
      - pydantic>=2.9,<3
      - pyyaml>=6
      - rapidfuzz>=3
      - regex>=2024.5
      - requests>=2.32
      - sacrebleu>=2.6,<2.7
      - safetensors>=0.4
      - scipy>=1.13
      - sentencex>=1.0.32,<2
      - stanza>=1.15,<2
      - stopwordsiso>=0.7
      - tabulate>=0.10
      - tenacity>=9
      - tokenizers>=0.23,<1
      - torch==2.13.0
      - tqdm>=4.66
      - transformers>=5.27,<6
      - urllib3>=2
