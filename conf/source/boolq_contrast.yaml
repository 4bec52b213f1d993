credit: BoolQ's contrast set, by Gardner et al. (2020), over BoolQ
splits:
  test:
    url: https://raw.githubusercontent.com/allenai/contrast-sets/main/BoolQ/boolq_perturbed.json
    rows: 335
