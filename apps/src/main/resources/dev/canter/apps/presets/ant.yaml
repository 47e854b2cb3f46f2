# Run on four legs, in MuJoCo.
num_environments: 8
total_num_steps: 1e6
env:
  id: Ant-v5
policy:
  log_std_init: -1.3
rl:
  ppo:
    num_steps: 256
    ppo_epoch: 5
    num_mini_batch: 16
    lr: 5e-4
    use_linear_lr_decay: true
    gamma: 0.98
    tau: 0.9
    entropy_coef: 0
    reward_window_size: 10
