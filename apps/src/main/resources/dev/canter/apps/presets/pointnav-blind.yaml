# Walk to a point in an unknown house, with GPS and compass but no camera.
num_environments: 128
total_num_steps: 1.2e7
env:
  id: navigation
  dataset.houses: 512
  order.max_scene_repeat_steps: 2000
policy:
  name: PointNavResNetPolicy
  hidden: [128]
  activation: relu
  memory_size: 128
  embedding_size: 8
rl:
  ppo:
    num_steps: 64
    ppo_epoch: 1
    num_mini_batch: 8
    lr: 2e-3
    use_linear_lr_decay: true
eval: {episodes: 200, sample: true, best_metric: spl}
