# Walk for some seconds with 17 joints, in MuJoCo.
num_environments: 16
total_num_steps: 2e6
env:
  id: Humanoid-v5
policy:
  hidden: [256, 256]
  activation: relu
  log_std_init: -1
rl:
  ppo:
    num_steps: 128
    ppo_epoch: 5
    num_mini_batch: 16
    lr: 3e-4
    use_linear_lr_decay: true
    gamma: 0.96
    tau: 0.9
    entropy_coef: 0
    reward_window_size: 10
