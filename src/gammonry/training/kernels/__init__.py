"""The compiled parts of training. The cache of their code is named after this folder."""
