# Joins a running Ray cluster: this machine's, or the one at RAY_ADDRESS.
defaults:
  - ray
  - _self_

ray:
  init:
    address: auto
    object_store_memory: null  # the launcher's own value is refused by a running cluster
