package dev.canter.gpu.check;

import dev.canter.common.ParallelFor;
import dev.canter.common.RandomStream;
import dev.canter.common.internal.Failures;
import dev.canter.env.Outcome;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import dev.canter.gpu.network.EmbeddedIds;
import dev.canter.policy.Actor;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.learning.LockstepStorage;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.ppo.PpoObjective;
import dev.canter.policy.ppo.PpoUpdater;
import dev.canter.policy.spec.NetworkSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An agent on one backend that acts and learns on made-up data. Two of them with the same arguments get the same
 * weights, observations, random numbers and rewards.
 */
final class TrialAgent {
    /** Action heads start small, so that no deviation is so tiny that the rounding of its mean would matter. */
    private static final double ACTION_GAIN = 0.3;

    private final NetworkSpec network;
    private final int rows;
    private final int steps;
    private final ParallelFor pool = new ParallelFor(1);
    private final RandomStream random = new RandomStream(0, RandomStream.Purpose.ENVIRONMENT, 0);
    private final LockstepStorage storage;
    private final Samples samples;
    private final AgentManager agent;
    private final Actor actor;
    private final Actor secondActor;

    TrialAgent(ComputeBackend backend, NetworkSpec network, PpoConfig ppo, int rows) {
        this.network = network;
        this.rows = rows;
        steps = ppo.numSteps();
        var setup = new AgentSetup(network, ppo, rows, 0, pool, Collective.LOCAL, () -> 0, AgentSetup.LINEAR_DECAY);
        storage = new LockstepStorage(network, ppo, rows, pool, Collective.LOCAL);
        samples = storage.experience().samples();
        Policy policy = backend.place(randomPolicy());
        var updater = new PpoUpdater(
                backend, policy, storage.experience(), PpoObjective.of(ppo, List.of()), 0, pool, Collective.LOCAL);
        agent = new SingleAgentManager(setup, new AgentParts(policy, storage, updater));
        actor = policy.newActor(rows);
        secondActor = policy.newActor(rows / 2);

        // A normaliser hides a vector until it has statistics.
        int[] all = IntStream.range(0, samples.slots()).toArray();
        for (int slot : all) observe(slot, false);
        policy.adaptInputs(samples, all, all.length, pool, Collective.LOCAL);
        for (int slot : all) observe(slot, true);
        for (int i = 0; i < samples.states().length; i++) samples.states()[i] = random.nextFloat(-1, 1);
    }

    /** Orthogonal matrices would take long to draw, and the usual biases of 0 would hide a fault in adding them. */
    private NetworkPolicy randomPolicy() {
        var policy = new NetworkPolicy(network, Kernels.best());
        Set<String> ofActionHead =
                Objects.requireNonNull(network.actor().actionHead())
                        .parameters(network.actor().features())
                        .stream()
                        .map(ParameterSpec::name)
                        .collect(Collectors.toSet());
        for (Parameter parameter : policy.parameters().all()) {
            ParameterSpec spec = parameter.spec();
            float[] values = new float[(int) spec.size()];
            boolean isVector = spec.shape().size() == 1;
            if (isVector) spec.initializer().fill(values, values.length, random);
            double range = isVector ? 0.1 : Math.sqrt(3.0 * spec.shape().getFirst() / values.length);
            if (ofActionHead.contains(spec.name())) range *= ACTION_GAIN;
            for (int i = 0; i < values.length; i++) values[i] += (float) random.nextDouble(-range, range);
            parameter.write(values, policy.parameters().values());
        }
        return policy;
    }

    /** With {@code outliers}, a few values of each normalised group lie far enough out to be clipped or compressed. */
    private void observe(int slot, boolean outliers) {
        Observations observations = samples.observations();
        List<Group> groups = observations.space().groups();
        for (int index = 0; index < groups.size(); index++) {
            Group group = groups.get(index);
            boolean far = outliers && isNormalized(group);
            for (int i = slot * group.width(); i < (slot + 1) * group.width(); i++) {
                switch (group.type()) {
                    case FLOAT32 ->
                        observations.floats(index)[i] =
                                random.nextFloat(-1, 2) * (far && random.nextInt(32) == 0 ? 16 : 1);
                    case UINT8 -> observations.bytes(index)[i] = (byte) random.nextInt(256);
                    case INT32 -> observations.ints(index)[i] = random.nextInt(4);
                }
            }
        }
        for (EmbeddedIds ids : EmbeddedIds.of(network)) chooseIds(ids, slot);
        if (network.environment().hasActionMask()) maskOptions(slot);
    }

    private boolean isNormalized(Group group) {
        return network.towers().stream()
                .flatMap(tower -> tower.inputs().stream())
                .filter(input -> input.groups().contains(group.name()))
                .allMatch(input -> input.normalizer() != null);
    }

    private void chooseIds(EmbeddedIds ids, int slot) {
        Observations observations = samples.observations();
        int width = observations.width(ids.group());
        int known = EmbeddedIds.of(network).stream()
                .filter(other -> other.group() == ids.group())
                .mapToInt(other -> other.embedding().ids())
                .min()
                .orElseThrow();
        for (int i = slot * width; i < (slot + 1) * width; i++) {
            if (ids.isFloats()) observations.floats(ids.group())[i] = (float) random.nextInt(known);
            else observations.ints(ids.group())[i] = random.nextInt(known);
        }
    }

    /** Rules out about a third of the options, and leaves each decision at least one. */
    private void maskOptions(int slot) {
        ActionSpace actions = network.environment().actions();
        byte[] legal = samples.observations().bytes(ObservationSpace.ACTION_MASK);
        int first = slot * actions.options();
        for (int options : actions.choices()) {
            for (int i = 0; i < options; i++) legal[first + i] = (byte) (random.nextInt(3) > 0 ? 1 : 0);
            legal[first + random.nextInt(options)] = 1;
            first += options;
        }
    }

    Samples samples() {
        return samples;
    }

    int[] slotsOf(int step) {
        return IntStream.range(0, rows).map(row -> storage.slot(row, step)).toArray();
    }

    /**
     * Draws the actions of a step, and gives them rewards. Some end their episode. {@code helper} acts for half of the
     * rows.
     */
    void act(int step, Executor helper) {
        int[] slots = slotsOf(step);
        var streams = new RandomStream[rows];
        Arrays.setAll(streams, row -> new RandomStream(step, RandomStream.Purpose.ACTIONS, row));
        for (int slot : slots) samples.link(slot, slot + 1);
        int half = rows / 2;
        var other = CompletableFuture.runAsync(() -> secondActor.sampleAndValue(samples, slots, half, streams), helper);
        try {
            actor.sampleAndValue(
                    samples,
                    Arrays.copyOfRange(slots, half, rows),
                    rows - half,
                    Arrays.copyOfRange(streams, half, rows));
        } finally {
            await(other);
        }
        for (int slot : slots) {
            boolean ends = random.nextInt(6) == 0;
            storage.experience().record(slot, random.nextFloat(-1, 1), 1, ends ? Outcome.TERMINATED : Outcome.RUNNING);
            if (ends) samples.clearState(slot + 1);
        }
    }

    private static void await(CompletableFuture<Void> task) {
        try {
            task.join();
        } catch (CompletionException e) {
            throw Failures.unchecked(Objects.requireNonNull(e.getCause()));
        }
    }

    /** Ends the rollout with the likeliest actions and the values of the last observations. */
    void endRollout() {
        actor.value(samples, slotsOf(steps), rows);
        actor.chooseGreedily(samples, slotsOf(steps), rows);
        storage.endRollout(steps);
    }

    /** Makes one update, and returns its metrics. */
    Map<String, Double> learn() {
        // As if older weights had acted, so that some ratios and values are clipped.
        for (int slot = 0; slot < samples.slots(); slot++) {
            samples.logProbabilities()[slot] += random.nextFloat(-0.4f, 0.4f);
            samples.values()[slot] += random.nextFloat(-0.4f, 0.4f);
        }
        agent.train();
        Map<String, Double> metrics = agent.update();
        agent.afterUpdate();
        return metrics;
    }

    Checkpoint state() {
        var state = new Checkpoint();
        agent.saveResumeState(state);
        return state;
    }
}
