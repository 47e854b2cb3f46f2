# Run on two legs in a plane, in MuJoCo.
num_environments: 16
total_num_steps: 1e6
env:
  id: HalfCheetah-v5
policy:
  hidden: [128, 128]
  activation: relu
  log_std_init: -1.2
rl:
  ppo:
    num_steps: 128
    ppo_epoch: 5
    num_mini_batch: 16
    lr: 5e-4
    use_linear_lr_decay: true
    gamma: 0.98
    tau: 0.92
    entropy_coef: 0
    reward_window_size: 10
