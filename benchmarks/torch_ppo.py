"""PPO in PyTorch with nothing but the arithmetic: no logging or checks.

Synthetic environments cost nothing and recurrent sequences run in one fused call, which favours this peer.
Pendulum and HalfCheetah are stepped one by one through Gymnasium, as its users do, which does not.
"""

import math
from collections.abc import Iterator, Sequence

import gymnasium
import numpy as np
import torch
from torch import Tensor, nn

import common

args, work = common.parse()
torch.set_num_threads(args.threads)
if args.device == "cuda":
    torch.set_default_tensor_type(torch.cuda.FloatTensor)  # set_default_device would slow every call down
    torch.set_float32_matmul_precision("high")
    torch.backends.cudnn.benchmark = True
N, T, spec = work["envs"], work["steps"], work["network"]

if work["env"] == "synthetic":
    shape, continuous = tuple(work["observation"]), "continuous" in work
    outputs = work.get("continuous") or work["discrete"]
    observation = torch.rand(N, *shape)
    outcome = (observation, torch.rand(N), torch.zeros(N))

    def step(_action: Tensor) -> Sequence[Tensor]:
        return outcome
else:
    env = gymnasium.make_vec(work["env"], N)
    shape = env.single_observation_space.shape
    continuous = isinstance(env.single_action_space, gymnasium.spaces.Box)
    outputs = env.single_action_space.shape[0] if continuous else int(env.single_action_space.n)
    observation = torch.as_tensor(env.reset(seed=1)[0], dtype=torch.float32, device=args.device)

    def step(action: Tensor) -> Sequence[Tensor]:
        obs, reward, terminated, truncated, _ = env.step(action.cpu().numpy())
        return [torch.from_numpy(x.astype(np.float32)).to(args.device) for x in (obs, reward, terminated | truncated)]


def normalised(inputs: int, outputs: int, size: int, stride: int, groups: int = 16) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False), nn.GroupNorm(groups, outputs))


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.body = nn.Sequential(normalised(inputs, outputs, 3, stride), nn.ReLU(), normalised(outputs, outputs, 3, 1))
        self.skip = normalised(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return (self.body(x) + self.skip(x)).relu()


def encoder() -> nn.Module:
    activation = {"tanh": nn.Tanh, "elu": nn.ELU, "relu": nn.ReLU}[spec["activation"]]
    layers, width = [], shape[0]
    if spec["kind"] == "simple_cnn_gru":
        layers = [
            nn.Conv2d(width, 32, 8, 4),
            nn.ReLU(),
            nn.Conv2d(32, 64, 4, 2),
            nn.ReLU(),
            nn.Conv2d(64, 32, 3, 1),
            nn.Flatten(),
        ]
    if spec["kind"] == "resnet18_gru":
        channels = [32, 32, 32, 64, 64, 128, 128, 256, 256]
        layers = [
            nn.AvgPool2d(2),
            normalised(width, 32, 7, 2),
            nn.ReLU(),
            nn.MaxPool2d(3, 2, 1),
            *map(Block, channels, channels[1:]),
            normalised(256, 128, 3, 1, groups=1),
            nn.ReLU(),
            nn.Flatten(),
        ]
    if layers:
        width = nn.Sequential(*layers)(torch.zeros(1, *shape)).shape[1]
    for size in spec["hidden"]:
        layers += [nn.Linear(width, size), activation()]
        width = size
    return nn.Sequential(*layers)


class Policy(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.actor_body, self.critic_body = encoder(), None if spec["shared"] else encoder()
        self.gru = nn.GRU(spec["hidden"][-1], spec["state"]) if "state" in spec else None
        width = spec.get("state", spec["hidden"][-1])
        self.actor, self.critic = nn.Linear(width, outputs), nn.Linear(width, 1)
        self.log_std = nn.Parameter(torch.zeros(outputs))

    def forward(self, obs: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        features = self.actor_body(obs)
        if self.gru:
            features, state = self.gru(features.view(-1, state.shape[1], features.shape[1]), state)
            features = features.flatten(0, 1)
        value = self.critic(self.critic_body(obs) if self.critic_body else features)
        return self.actor(features), value[:, 0], state

    def sample(self, out: Tensor) -> Tensor:
        if continuous:
            return out + self.log_std.exp() * torch.randn_like(out)
        return torch.multinomial(out.softmax(1), 1)[:, 0]

    def log_prob_and_entropy(self, out: Tensor, action: Tensor) -> tuple[Tensor, Tensor]:
        if continuous:
            constant = self.log_std.sum() + 0.5 * outputs * math.log(2 * math.pi)
            z = (action - out) / self.log_std.exp()
            return -0.5 * z.square().sum(1) - constant, constant + 0.5 * outputs
        log_p = out.log_softmax(1)
        return log_p.gather(1, action[:, None])[:, 0], -(log_p.exp() * log_p).sum(1).mean()


policy = Policy()
optimizer = torch.optim.Adam(policy.parameters(), 3e-4, eps=1e-5, fused=True)
hidden = torch.zeros(1, N, spec.get("state", 1))


@torch.no_grad()
def collect() -> Sequence[Tensor]:
    global observation, hidden
    rows = []
    for _ in range(T):
        out, value, hidden = policy(observation, hidden)
        action = policy.sample(out)
        following, reward, done = step(action)
        rows.append((observation, action, policy.log_prob_and_entropy(out, action)[0], value, reward, done))
        observation = following
    obs, action, log_prob, value, reward, done = map(torch.stack, zip(*rows))
    advantage, running, next_value = torch.empty(T, N), 0, policy(observation, hidden)[1]
    for t in reversed(range(T)):
        discount = 0.99 * (1 - done[t])
        running = advantage[t] = reward[t] + discount * (next_value + 0.95 * running) - value[t]
        next_value = value[t]
    return obs, action, log_prob, advantage, advantage + value


def minibatches(batch: Sequence[Tensor], first_hidden: Tensor) -> Iterator[tuple[list[Tensor], Tensor | None]]:
    if policy.gru:
        for envs in torch.randperm(N).chunk(work["minibatches"]):
            yield [x[:, envs].flatten(0, 1) for x in batch], first_hidden[:, envs]
    else:
        for rows in torch.randperm(N * T).chunk(work["minibatches"]):
            yield [x.flatten(0, 1)[rows] for x in batch], None


def update() -> None:
    first_hidden = hidden
    batch = collect()
    for _ in range(work["epochs"]):
        for (obs, action, old_log_prob, advantage, target), state in minibatches(batch, first_hidden):
            out, value, _ = policy(obs, state)
            log_prob, entropy = policy.log_prob_and_entropy(out, action)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (log_prob - old_log_prob).exp()
            surrogate = torch.min(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage).mean()
            loss = -surrogate + 0.25 * (value - target).square().mean() - 0.01 * entropy
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(policy.parameters(), 0.5)
            optimizer.step()
    loss.item()  # waits for a GPU


common.report("pytorch", args, work, update)
