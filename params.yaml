# The study to run: a file in conf/study/. `toughqa use laptop` and `make STUDY=laptop` set it.
study: sample

# One model is trained for each mixture (a file in conf/mixture/) and each seed.
mixtures: [baseline, squad, squad_adv, squad_v2, advqa, control, hardened]
seeds: [0]

# The mixture that the others are compared with, and whose first model is explained.
reference: squad

# What runs the training, such as `accelerate launch --multi_gpu --mixed_precision bf16`.
launcher: python

# Any other key overrides that setting in conf/ for every mixture, as in `training: {learning_rate: 1.0e-4}`.
