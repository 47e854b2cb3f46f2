package dev.canter.trainer.ver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.RandomStream;
import dev.canter.env.Outcome;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.Trajectories;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Holds each rollout against the environments' journal, and replays it with the weights that each step names. */
final class AuditingAgent extends SingleAgentManager {
    private final Scenario scenario;
    private final StepJournal journal;
    private final VerStorage storage;
    private final Experience experience;
    private final Samples samples;
    private final List<Actor> actorsByVersion = new ArrayList<>();
    private final List<Double> staleFractions = new ArrayList<>();
    private final int[] learned;
    private final RandomGenerator[] streams;

    /** A slot for each row, which holds the state that its next step must start from. */
    private final Samples replay;

    AuditingAgent(AgentSetup setup, Scenario scenario, StepJournal journal) {
        super(setup, AgentParts.standard(setup));
        this.scenario = scenario;
        this.journal = journal;
        storage = (VerStorage) storage();
        experience = storage.experience();
        samples = experience.samples();
        learned = new int[setup.rows()];
        replay = new Samples(setup.network(), setup.rows(), false);
        streams = new RandomGenerator[setup.rows()];
        for (int row = 0; row < streams.length; row++) {
            var stream = new RandomStream(setup.seed(), RandomStream.Purpose.ACTIONS, row);
            stream.reseed(setup.seed(), RandomStream.Purpose.ACTIONS, row, 0);
            streams[row] = stream;
        }
        keepWeights();
    }

    int learned(int row) {
        return learned[row];
    }

    List<Double> staleFractions() {
        return staleFractions;
    }

    @Override
    public void afterUpdate() {
        Trajectories rollout = storage.trajectories();
        int total = IntStream.range(0, scenario.rows()).map(rollout::steps).sum();
        int quota = scenario.rows() * scenario.steps();
        assertThat(total).as("steps").isBetween(quota, quota + scenario.largestShard() - 1);
        int stale = 0;
        for (int row = 0; row < scenario.rows(); row++) {
            if (!scenario.variable()) assertThat(rollout.steps(row)).isEqualTo(scenario.steps());
            double weight = Math.min(1, ((double) total / scenario.rows() + 1) / (rollout.steps(row) + 1));
            for (int step = 0; step < rollout.steps(row); step++) {
                int slot = rollout.slot(row, step);
                checkStep(row, slot);
                checkVersion(rollout, row, step);
                if (storage.version(slot) < version()) stale++;
                assertThat(experience.weights()[slot]).as("weight").isEqualTo((float) weight);
                if (experience.outcome(slot) == Outcome.DROPPED) continue;
                assertThat(experience.returns()[slot]).as("return").isCloseTo(sum(rollout, row, step), within(1e-4f));
            }
            if (rollout.steps(row) > 0) checkBootstrap(rollout, row);
        }
        staleFractions.add((double) stale / total);
        super.afterUpdate();
        keepWeights();
    }

    private int version() {
        return actorsByVersion.size() - 1;
    }

    private void keepWeights() {
        var checkpoint = new Checkpoint();
        saveCheckpoint(checkpoint);
        actorsByVersion.add(TrainedPolicy.from(checkpoint).policy().newActor(1));
    }

    private void checkStep(int row, int slot) {
        int number = learned[row]++;
        StepJournal.Entry entry = journal.row(row).get(number);
        float action = samples.actions().continuous()[slot];
        assertThat(NumberedEnv.shown(samples, slot)).containsExactly(row, number, entry.age());
        assertThat(Math.clamp(action, -1f, 1f)).as("action").isCloseTo(entry.action(), within(1e-6f));
        assertThat(experience.outcome(slot)).isEqualTo(entry.outcome());
        if (entry.outcome() != Outcome.DROPPED) {
            assertThat(experience.reward(slot)).isEqualTo(entry.reward());
        }
        assertThat(state(samples, slot)).as("state").isEqualTo(state(replay, row));

        NumberedEnv.show(replay, row, row, number, entry.age());
        actorsByVersion
                .get((int) storage.version(slot))
                .sampleAndValue(replay, new int[] {row}, 1, new RandomGenerator[] {streams[row]});
        assertThat(action).as("replayed action").isEqualTo(replay.actions().continuous()[row]);
        assertThat(samples.logProbabilities()[slot]).isEqualTo(replay.logProbabilities()[row]);
        assertThat(samples.values()[slot]).as("value").isEqualTo(replay.values()[row]);
        if (entry.outcome() == Outcome.TRUNCATED) {
            assertThat(experience.finalValues()[slot]).as("final value").isIn(nextValues(row, slot, entry.age() + 1));
        }
        if (entry.outcome() != Outcome.RUNNING) replay.clearState(row);
    }

    /** Without overlap, only a step that was in flight during an update can be stale. */
    private void checkVersion(Trajectories rollout, int row, int step) {
        if (step == 0 && (scenario.variable() || scenario.overlap())) return;
        long least =
                scenario.overlap() ? Math.max(version() - 1, storage.version(rollout.slot(row, step - 1))) : version();
        assertThat(storage.version(rollout.slot(row, step))).as("version").isBetween(least, (long) version());
    }

    private void checkBootstrap(Trajectories rollout, int row) {
        int age = journal.row(row).get(learned[row] - 1).nextAge();
        assertThat(samples.values()[rollout.slot(row, rollout.steps(row))])
                .as("bootstrap value")
                .isIn(nextValues(row, rollout.slot(row, rollout.steps(row) - 1), age));
    }

    /** What the weights since a slot's step make of the observation after it. */
    private List<Float> nextValues(int row, int slot, int age) {
        NumberedEnv.show(replay, row, row, learned[row], age);
        List<Float> values = new ArrayList<>();
        int oldest = scenario.overlap() ? (int) storage.version(slot) : version();
        for (Actor actor : actorsByVersion.subList(oldest, actorsByVersion.size())) {
            actor.value(replay, new int[] {row}, 1);
            values.add(replay.values()[row]);
        }
        return values;
    }

    /** The return by its definition: the value, plus the discounted errors up to the end of episode or rollout. */
    private float sum(Trajectories rollout, int row, int first) {
        float[] values = samples.values();
        double sum = values[rollout.slot(row, first)];
        for (int step = first; step < rollout.steps(row); step++) {
            int slot = rollout.slot(row, step);
            Outcome outcome = experience.outcome(slot);
            if (outcome == Outcome.DROPPED) break;
            double next = outcome == Outcome.RUNNING ? values[rollout.slot(row, step + 1)] : 0;
            if (outcome == Outcome.TRUNCATED) next = experience.finalValues()[slot];
            sum += Math.pow(Scenario.GAMMA * Scenario.LAMBDA, step - first)
                    * (experience.reward(slot) + Scenario.GAMMA * next - values[slot]);
            if (outcome != Outcome.RUNNING) break;
        }
        return (float) sum;
    }

    static float[] state(Samples of, int slot) {
        return Arrays.copyOfRange(of.states(), slot * of.stateSize(), (slot + 1) * of.stateSize());
    }
}
