credit: Disfl-QA, by Gupta et al. (2021) and their raters, over SQuAD v2, CC BY 4.0
hub: google-research-datasets/disfl_qa
splits:
  test: {rows: 3643}
