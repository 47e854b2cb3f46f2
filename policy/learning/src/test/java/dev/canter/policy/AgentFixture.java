package dev.canter.policy;

import dev.canter.common.ParallelFor;
import dev.canter.common.RandomStream;
import dev.canter.env.Outcome;
import dev.canter.env.settings.Binder;
import dev.canter.env.space.Actions;
import dev.canter.env.space.ElementType;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.PerSampleLoss;
import dev.canter.policy.config.PolicyConfig;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.factory.ActorCritic;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.ppo.PpoObjective;
import dev.canter.policy.ppo.PpoUpdater;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.stats.InputNormalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** An agent with a small network, and made-up rollouts for it that depend only on the round and the row. */
public final class AgentFixture {
    private static final Outcome[] ENDINGS = {Outcome.TERMINATED, Outcome.TRUNCATED, Outcome.DROPPED};

    public final AgentSetup setup;

    /** With another backend than the CPU, this is the host's copy, which {@link #weights} brings up to date. */
    public final NetworkPolicy policy;

    public final LockstepStorage storage;
    public final Experience experience;
    public final Samples samples;
    public final PpoUpdater updater;
    public final AgentManager agent;
    public final Actor actor;
    public double progress;
    private final int firstRow;
    private final int[] slots;
    private final RandomStream[] random;

    public static final class Builder {
        private final Map<String, Object> settings = new HashMap<>(Map.of(
                "policy.hidden", "[5, 4]", "rl.ppo.num_steps", 16, "rl.ppo.ppo_epoch", 2, "rl.ppo.num_mini_batch", 2));
        private final EnvSpec environment;
        private UnaryOperator<NetworkSpec> change = UnaryOperator.identity();
        private int rows = 4;
        private int firstRow;
        private boolean untrained;
        private ParallelFor pool = new ParallelFor(1);
        private Collective ranks = Collective.LOCAL;
        private Kernels kernels = Kernels.best();
        private ComputeBackend backend = new CpuBackend();
        private final List<Loss> losses = new ArrayList<>();

        private Builder(EnvSpec environment) {
            this.environment = environment;
        }

        public Builder ppo(String key, Object value) {
            settings.put("rl.ppo." + key, value);
            return this;
        }

        public Builder policy(String key, Object value) {
            settings.put("policy." + key, value);
            return this;
        }

        /** One optimiser step for each update. */
        public Builder oneStep() {
            return ppo("ppo_epoch", 1).ppo("num_mini_batch", 1);
        }

        public Builder network(UnaryOperator<NetworkSpec> change) {
            this.change = change;
            return this;
        }

        /** With no input statistics, as a run starts. */
        public Builder untrained() {
            untrained = true;
            return this;
        }

        public Builder rows(int rows) {
            this.rows = rows;
            return this;
        }

        public Builder pool(ParallelFor pool) {
            this.pool = pool;
            return this;
        }

        public Builder ranks(Collective ranks, int firstRow) {
            this.ranks = ranks;
            this.firstRow = firstRow;
            return this;
        }

        public Builder kernels(Kernels kernels) {
            this.kernels = kernels;
            return this;
        }

        public Builder backend(ComputeBackend backend) {
            this.backend = backend;
            return this;
        }

        public Builder term(LossTerm term) {
            return loss(new PerSampleLoss(term));
        }

        public Builder loss(Loss loss) {
            losses.add(loss);
            return this;
        }

        public AgentFixture build() {
            return new AgentFixture(this);
        }
    }

    private AgentFixture(Builder from) {
        PpoConfig ppo = Binder.bind(PpoConfig.class, "rl.ppo", from.settings);
        NetworkSpec network = from.change.apply(
                new ActorCritic().describe(Binder.bind(PolicyConfig.class, "policy", from.settings), from.environment));
        setup = new AgentSetup(
                network, ppo, from.rows, 7, from.pool, from.ranks, () -> progress, AgentSetup.LINEAR_DECAY);
        policy = new NetworkPolicy(network, from.kernels);
        policy.parameters().initialize(setup.seed());
        if (!from.untrained) showInputs();
        Policy placed = from.backend.place(policy);
        storage = new LockstepStorage(network, ppo, from.rows, from.pool, from.ranks);
        experience = storage.experience();
        samples = experience.samples();
        updater = new PpoUpdater(
                from.backend,
                placed,
                experience,
                PpoObjective.of(ppo, from.losses),
                setup.seed(),
                from.pool,
                from.ranks);
        agent = new SingleAgentManager(setup, new AgentParts(placed, storage, updater));
        actor = placed.newActor(from.rows);
        firstRow = from.firstRow;
        slots = new int[from.rows];
        random = new RandomStream[from.rows];
        Arrays.setAll(random, row -> new RandomStream(0, RandomStream.Purpose.ACTIONS, row));
    }

    /** Lets the policy read vectors as they are. It hides them until it has statistics, and so would test nothing. */
    private void showInputs() {
        var state = new Checkpoint();
        policy.parameters().save(policy.parameters().values(), Policy.PREFIX, state);
        for (TowerSpec tower : policy.spec().towers()) {
            for (InputSpec input : tower.inputs()) {
                if (input.normalizer() == null) continue;
                new InputNormalizer(input, input.normalizer()).save(state);
                if (input.shape().positions() == 1) {
                    state.put(Policy.PREFIX + input.statistics() + ".count", Tensor.ofLongs(1));
                }
            }
        }
        policy.load(state);
    }

    public static Builder of(TestSpaces task) {
        return of(task.spec);
    }

    public static Builder of(EnvSpec environment) {
        return new Builder(environment);
    }

    /** Fills the storage. The reward is for a high first action, and some steps end their episode in each way. */
    public AgentFixture collect(int round) {
        agent.eval();
        agent.beforeRollout();
        for (int row = 0; row < slots.length; row++) {
            random[row].reseed(1, RandomStream.Purpose.ACTIONS, firstRow + row, round);
            int first = storage.slot(row, 0) * samples.stateSize();
            for (int i = 0; i < samples.stateSize(); i++) samples.states()[first + i] = random[row].nextFloat(-1, 1);
        }
        for (int step = 0; step <= setup.ppo().numSteps(); step++) {
            for (int row = 0; row < slots.length; row++) {
                slots[row] = storage.slot(row, step);
                samples.link(slots[row], storage.slot(row, step + 1));
                observe(slots[row], random[row]);
            }
            actor.sampleAndValue(samples, slots, slots.length, random);
            for (int row = 0; row < slots.length; row++) respond(slots[row], random[row]);
        }
        storage.endRollout(setup.ppo().numSteps());
        return this;
    }

    private void observe(int slot, RandomGenerator random) {
        Observations observations = samples.observations();
        List<Group> groups = observations.space().groups();
        for (int group = 0; group < groups.size(); group++) {
            int width = observations.width(group);
            ElementType type = groups.get(group).type();
            for (int i = slot * width; i < (slot + 1) * width; i++) {
                if (type == ElementType.FLOAT32) observations.floats(group)[i] = (float) random.nextGaussian(0.5, 1);
                if (type == ElementType.UINT8) observations.bytes(group)[i] = (byte) (200 * random.nextInt(2));
                if (type == ElementType.INT32) observations.ints(group)[i] = random.nextInt(3);
            }
            if (groups.get(group).name().equals(ObservationSpace.ACTION_MASK)) {
                // These two options belong to different decisions, so each keeps one.
                observations.bytes(group)[slot * width] = 1;
                observations.bytes(group)[(slot + 1) * width - 1] = 1;
            }
        }
    }

    private void respond(int slot, RandomGenerator random) {
        Actions actions = samples.actions();
        float reward = actions.continuous().length > 0
                ? actions.continuous()[slot * actions.space().continuousWidth()]
                : actions.discrete()[slot * actions.space().discreteWidth()];
        int ending = random.nextInt(16);
        experience.record(slot, reward, 1, ending < ENDINGS.length ? ENDINGS[ending] : Outcome.RUNNING);
        if (ending < ENDINGS.length) samples.clearState(slot + 1);
        experience.finalValues()[slot] = random.nextFloat();
    }

    public Map<String, Double> learn() {
        agent.train();
        Map<String, Double> metrics = agent.update();
        agent.afterUpdate();
        return metrics;
    }

    public AgentFixture train(int fromRound, int toRound) {
        for (int round = fromRound; round < toRound; round++) collect(round).learn();
        return this;
    }

    public int[] trainable() {
        int[] all = new int[samples.slots()];
        return Arrays.copyOf(all, storage.trajectories().listTrainable(experience, all, new ParallelFor(1)));
    }

    public float[] weights() {
        if (agent.policy() != policy) agent.policy().save(new Checkpoint());
        return policy.parameters().values().clone();
    }

    /** Makes the agent act and learn with weights that a test has written to {@link #policy}. */
    public void useWrittenWeights() {
        agent.policy().load(SmallPolicies.checkpoint(policy));
    }

    public Checkpoint state() {
        Checkpoint checkpoint = new Checkpoint();
        agent.saveResumeState(checkpoint);
        return checkpoint;
    }
}
