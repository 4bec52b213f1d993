"""The study's stages: Hydra entry points that DVC runs."""

from toughqa.utils.console import reduce_garbage_collection

reduce_garbage_collection()  # here, since a stage imports its libraries before it starts
