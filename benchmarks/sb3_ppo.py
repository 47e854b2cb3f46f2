"""Stable-Baselines3 PPO on a workload with a Gymnasium environment."""

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import common

args, work = common.parse()
torch.set_num_threads(args.threads)
rollout = work["envs"] * work["steps"]
activation = {"tanh": torch.nn.Tanh, "relu": torch.nn.ReLU}[work["network"]["activation"]]
model = PPO(
    "MlpPolicy",
    make_vec_env(work["env"], work["envs"]),
    n_steps=work["steps"],
    batch_size=rollout // work["minibatches"],
    n_epochs=work["epochs"],
    device="cpu",
    policy_kwargs={"net_arch": work["network"]["hidden"], "activation_fn": activation},
)
common.report("stable-baselines3", args, work, lambda: model.learn(rollout, reset_num_timesteps=False))
