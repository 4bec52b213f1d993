credit: Quoref, by Dasigi et al. (2019) and their crowdworkers, CC BY 4.0
splits:
  validation:
    url: https://quoref-dataset.s3-us-west-2.amazonaws.com/train_and_dev/quoref-train-dev-v0.1.zip
    member: quoref-train-dev-v0.1/quoref-dev-v0.1.json
    rows: 2418
