credit: NewsQA, by Trischler et al. (2017) and their crowdworkers, through MRQA 2019
splits:
  train:
    url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/train/NewsQA.jsonl.gz
    rows: 74160
  validation:
    url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/dev/NewsQA.jsonl.gz
    rows: 4212
