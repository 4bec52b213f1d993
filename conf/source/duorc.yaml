# Stanford CS224N's RobustQA splits, from a third party's copy of the course's files.
credit: DuoRC, by Saha et al. (2018) and their crowdworkers, through MRQA 2019
splits:
  train:
    url: https://raw.githubusercontent.com/jaymeszm/robustqa/89a1e5363df765ab2d294f5deb3b15ed9b086256/datasets/oodomain_train/duorc
    rows: 127
  validation:
    url: https://raw.githubusercontent.com/jaymeszm/robustqa/89a1e5363df765ab2d294f5deb3b15ed9b086256/datasets/oodomain_val/duorc
    rows: 126
