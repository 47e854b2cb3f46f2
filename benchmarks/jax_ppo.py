"""PPO as one compiled JAX program, environment included. It uses a GPU where JAX finds one."""

from typing import Any as Tree

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

import common

args, work = common.parse()
N, T, spec = work["envs"], work["steps"], work["network"]
assert work["env"] != "HalfCheetah-v5" and spec["kind"] != "resnet18_gru", "this workload has only the PyTorch peer"
activation = {"tanh": jnp.tanh, "relu": jax.nn.relu, "elu": jax.nn.elu}[spec["activation"]]
recurrent = "state" in spec

# An environment is fresh(key) -> state, observe(state), and move(state, action) -> state, reward, ended.
if work["env"] == "CartPole-v1":
    shape, outputs, continuous, limit = (4,), 2, False, 500

    def fresh(key: Array) -> Array:
        return jax.random.uniform(key, (N, 4), minval=-0.05, maxval=0.05)

    def observe(state: Array) -> Array:
        return state

    def move(state: Array, action: Array) -> tuple[Array, Array, Array]:
        x, speed, angle, spin = state.T
        push = (jnp.where(action == 1, 10.0, -10.0) + 0.05 * spin**2 * jnp.sin(angle)) / 1.1
        angular = (9.8 * jnp.sin(angle) - jnp.cos(angle) * push) / (0.5 * (4 / 3 - 0.1 * jnp.cos(angle) ** 2 / 1.1))
        state = state + 0.02 * jnp.stack([speed, push - 0.05 * angular * jnp.cos(angle) / 1.1, spin, angular], 1)
        return state, jnp.ones(N), (jnp.abs(state[:, 0]) > 2.4) | (jnp.abs(state[:, 2]) > 0.2095)
elif work["env"] == "Pendulum-v1":
    shape, outputs, continuous, limit = (3,), 1, True, 200

    def fresh(key: Array) -> Array:
        return jax.random.uniform(key, (N, 2), minval=-1, maxval=1) * jnp.array([jnp.pi, 1])

    def observe(state: Array) -> Array:
        return jnp.stack([jnp.cos(state[:, 0]), jnp.sin(state[:, 0]), state[:, 1]], 1)

    def move(state: Array, action: Array) -> tuple[Array, Array, Array]:
        (angle, spin), torque = state.T, jnp.clip(action[:, 0], -2, 2)
        cost = ((angle + jnp.pi) % (2 * jnp.pi) - jnp.pi) ** 2 + 0.1 * spin**2 + 0.001 * torque**2
        spin = jnp.clip(spin + 0.05 * (15 * jnp.sin(angle) + 3 * torque), -8, 8)
        return jnp.stack([angle + 0.05 * spin, spin], 1), -cost, jnp.zeros(N, bool)
else:
    shape = tuple(work["observation"][1:] + work["observation"][:1])  # channels last
    outputs, continuous, limit = work.get("continuous") or work["discrete"], "continuous" in work, 100
    observations = jax.random.uniform(jax.random.key(0), (8, N, *shape))

    def fresh(key: Array) -> Array:
        return jnp.zeros((N, 1))

    # It depends on the state, so that the compiler cannot lift the network out of the rollout.
    def observe(state: Array) -> Array:
        return observations[state[0, 0].astype(jnp.int32) % 8]

    def move(state: Array, action: Array) -> tuple[Array, Array, Array]:
        return state + 1, jnp.cos(state[:, 0] + jnp.arange(N)), jnp.zeros(N, bool)


seeds = iter(jax.random.split(jax.random.key(1), 64))


def weights(*size: int) -> tuple[Array, Array]:
    return jax.random.normal(next(seeds), size) / np.prod(size[:-1]) ** 0.5, jnp.zeros(size[-1])


def convolve(filters: Tree, x: Array) -> Array:
    for (w, b), stride in zip(filters, (4, 2, 1)):
        x = (
            jax.lax.conv_general_dilated(x, w, (stride, stride), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))
            + b
        )
        x = jax.nn.relu(x) if stride > 1 else x
    return x.reshape(len(x), -1)


def new_body() -> Tree:
    filters = [weights(8, 8, shape[-1], 32), weights(4, 4, 32, 64), weights(3, 3, 64, 32)] if len(shape) == 3 else []
    sizes = [convolve(filters, jnp.zeros((1, *shape))).shape[1], *spec["hidden"]]
    return filters, [weights(i, o) for i, o in zip(sizes, sizes[1:])]


def body(params: Tree, x: Array) -> Array:
    x = convolve(params[0], x)
    for w, b in params[1]:
        x = activation(x @ w + b)
    return x


def dense(params: Tree, x: Array) -> Array:
    return x @ params[0] + params[1]


def forward(params: Tree, obs: Array, hidden: Array, keep: Array) -> tuple[Array, Array, Array]:
    """`obs` is time x rows, flattened; `keep` is 0 where an episode starts."""
    features = body(params["actor_body"], obs)
    if recurrent:

        def gru(state: Array, step: Tree) -> tuple[Array, Array]:
            state = state * step[1][:, None]
            (a, b, c), (d, e, f) = jnp.split(step[0], 3, 1), jnp.split(dense(params["gru_state"], state), 3, 1)
            update = jax.nn.sigmoid(b + e)
            state = (1 - update) * jnp.tanh(c + jax.nn.sigmoid(a + d) * f) + update * state
            return state, state

        inputs = dense(params["gru_input"], features).reshape(-1, len(hidden), 3 * spec["state"])
        hidden, features = jax.lax.scan(gru, hidden, (inputs, keep.reshape(-1, len(hidden))))
        features = features.reshape(len(obs), -1)
    value = dense(params["critic"], features if spec["shared"] else body(params["critic_body"], obs))
    return dense(params["actor"], features), value[:, 0], hidden


def log_prob_and_entropy(params: Tree, out: Array, action: Array) -> tuple[Array, Array]:
    if continuous:
        constant = params["log_std"].sum() + 0.5 * outputs * np.log(2 * np.pi)
        return -0.5 * jnp.square((action - out) / jnp.exp(params["log_std"])).sum(
            1
        ) - constant, constant + 0.5 * outputs
    log_p = jax.nn.log_softmax(out)
    return (log_p * jax.nn.one_hot(action, outputs)).sum(1), -(jnp.exp(log_p) * log_p).sum(1).mean()


def loss(
    params: Tree,
    hidden: Array,
    obs: Array,
    keep: Array,
    action: Array,
    old_log_prob: Array,
    advantage: Array,
    target: Array,
) -> Array:
    out, value, _ = forward(params, obs, hidden, keep)
    log_prob, entropy = log_prob_and_entropy(params, out, action)
    advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
    ratio = jnp.exp(log_prob - old_log_prob)
    surrogate = jnp.minimum(ratio * advantage, jnp.clip(ratio, 0.8, 1.2) * advantage).mean()
    return -surrogate + 0.25 * jnp.square(value - target).mean() - 0.01 * entropy


@jax.jit
def adam(learner: Tree, minibatch: Tree) -> Tree:
    params, m, v, t = learner
    grads = jax.grad(loss)(params, *minibatch)
    scale = jnp.minimum(1, 0.5 / jnp.sqrt(sum(jnp.square(g).sum() for g in jax.tree.leaves(grads))))
    m = jax.tree.map(lambda a, g: 0.9 * a + 0.1 * scale * g, m, grads)
    v = jax.tree.map(lambda a, g: 0.999 * a + 0.001 * jnp.square(scale * g), v, grads)
    params = jax.tree.map(
        lambda p, a, b: p - 3e-4 * a / (1 - 0.9**t) / (jnp.sqrt(b / (1 - 0.999**t)) + 1e-5), params, m, v
    )
    return (params, m, v, t + 1), None


@jax.jit
def train(learner: Tree, world: Tree, key: Array, shuffles: Array) -> Tree:
    params, first_hidden = learner[0], world[2]
    key, rollout_key = jax.random.split(key)

    def act(world: Tree, k: Array) -> Tree:
        state, age, hidden = world
        action_key, reset_key = jax.random.split(k)
        obs, keep = observe(state), age > 0
        out, value, hidden = forward(params, obs, hidden, keep)
        action = (
            out + jnp.exp(params["log_std"]) * jax.random.normal(action_key, out.shape)
            if continuous
            else jax.random.categorical(action_key, out)
        )
        state, reward, ended = move(state, action)
        done = ended | (age >= limit - 1)
        world = jnp.where(done[:, None], fresh(reset_key), state), jnp.where(done, 0, age + 1), hidden
        return world, (obs, keep, action, log_prob_and_entropy(params, out, action)[0], value, reward, done)

    world, (*steps, value, reward, done) = jax.lax.scan(act, world, jax.random.split(rollout_key, T))

    def gae(carry: Tree, row: Tree) -> Tree:
        running = row[1] + 0.99 * ~row[2] * (carry[1] + 0.95 * carry[0]) - row[0]
        return (running, row[0]), running

    last_value = forward(params, observe(world[0]), world[2], world[1] > 0)[1]
    advantage = jax.lax.scan(gae, (jnp.zeros(N), last_value), (value, reward, done), reverse=True)[1]
    batch = (*steps, advantage, advantage + value)

    def learn(learner: Tree, rows: Array) -> Tree:
        if recurrent:
            return adam(learner, [first_hidden[rows], *(x[:, rows].reshape(-1, *x.shape[2:]) for x in batch)])
        return adam(learner, [None, *(x.reshape(N * T, *x.shape[2:])[rows] for x in batch)])

    # XLA's CPU convolutions are many times slower inside a loop, so image workloads unroll theirs.
    return jax.lax.scan(learn, learner, shuffles, unroll=len(shape) == 3)[0], world, key


width = spec.get("state", spec["hidden"][-1])
start = {
    "actor_body": new_body(),
    "actor": weights(width, outputs),
    "critic": weights(width, 1),
    "log_std": jnp.zeros(outputs),
}
if not spec["shared"]:
    start["critic_body"] = new_body()
if recurrent:
    start |= {"gru_input": weights(spec["hidden"][-1], 3 * width), "gru_state": weights(width, 3 * width)}
zeros = jax.tree.map(jnp.zeros_like, start)
run = (
    (start, zeros, zeros, jnp.float32(1)),
    (fresh(next(seeds)), jnp.zeros(N, jnp.int32), jnp.zeros((N, spec.get("state", 1)))),
    next(seeds),
)


def update() -> None:
    global run
    # Shuffled outside the program: XLA's CPU permutation is a sort, and costs a third of the update.
    shuffles = np.stack([np.random.permutation(N if recurrent else N * T) for _ in range(work["epochs"])]).astype(
        np.int32
    )
    run = jax.block_until_ready(train(*run, shuffles.reshape(work["epochs"] * work["minibatches"], -1)))


common.report("jax", args, work, update)
assert all(jnp.isfinite(x).all() for x in jax.tree.leaves(run[0][0])), "the peer diverged"
