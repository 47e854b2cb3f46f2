# 8 environments with 256x256 images that cost nothing, with ResNet-18 and a GRU of 512.
num_environments: 8
env:
  id: synthetic
  observation: [256, 256, 1]
  discrete: 4
policy:
  encoder: resnet18
  encoder_size: 512
  hidden: []
  shared: true
  memory: gru
  memory_size: 512
  previous_action: false
  normalize_observations: false
rl:
  ppo:
    num_steps: 32
    ppo_epoch: 2
    num_mini_batch: 2
    normalize_rewards: false
