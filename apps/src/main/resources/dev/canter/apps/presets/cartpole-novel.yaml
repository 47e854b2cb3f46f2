# Balance the pole without seeing any velocity, which takes memory.
num_environments: 16
total_num_steps: 3e5
env:
  id: CartPole-v1
  hide_velocities: true
policy:
  hidden: [32]
  memory: gru
  memory_size: 32
rl:
  ppo:
    num_steps: 64
    ppo_epoch: 4
    num_mini_batch: 4
    lr: 1e-3
    use_linear_lr_decay: true
    # With a short horizon and no entropy bonus, one run in five forgets the task again before it ends.
    gamma: 0.995
    tau: 0.97
    entropy_coef: 0.02
    reward_window_size: 10
