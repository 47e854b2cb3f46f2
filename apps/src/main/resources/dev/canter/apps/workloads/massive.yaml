# 4,096 environments that cost nothing, with 512-256-128 ELU networks.
num_environments: 4096
env:
  id: synthetic
  observation: [48]
  continuous: 12
policy:
  hidden: [512, 256, 128]
  activation: elu
  normalize_observations: false
rl:
  ppo:
    num_steps: 24
    ppo_epoch: 5
    num_mini_batch: 4
    normalize_rewards: false
