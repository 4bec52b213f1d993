credit: Natural Questions, by Kwiatkowski et al. (2019) and their annotators, through MRQA 2019, CC BY-SA 3.0
splits:
  train:
    url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/train/NaturalQuestionsShort.jsonl.gz
    rows: 104071
  validation:
    url: https://s3.us-east-2.amazonaws.com/mrqa/release/v2/dev/NaturalQuestionsShort.jsonl.gz
    rows: 12836
