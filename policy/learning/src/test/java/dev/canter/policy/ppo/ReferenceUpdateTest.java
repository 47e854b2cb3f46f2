package dev.canter.policy.ppo;

import static dev.canter.policy.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.env.Outcome;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Reference;
import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.network.Tower;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One rollout and update, against Stable-Baselines3. */
public class ReferenceUpdateTest {
    private static final int STEPS = 36;
    private static final int ROWS = 3;

    @ParameterizedTest
    @CsvSource({"categorical, true", "categorical, false", "gaussian, true", "gaussian, false"})
    void reproducesEveryStage(String name, boolean best) {
        reproduce(name, builder -> builder.kernels(best ? Kernels.best() : Kernels.scalar()));
    }

    /** {@code where} chooses the kernels or the backend. */
    public static void reproduce(String name, UnaryOperator<AgentFixture.Builder> where) {
        Reference reference = Reference.read("ppo_update", name);
        AgentFixture fixture = build(reference, name.equals("gaussian"), where);
        replay(reference, fixture);
        assertClose(
                "log_prob",
                byStep(fixture, fixture.samples.logProbabilities()),
                reference.get("log_prob").floats(),
                1e-5);
        assertClose(
                "value",
                byStep(fixture, fixture.samples.values()),
                reference.get("value").floats(),
                1e-5);

        Map<String, Double> metrics = fixture.learn();

        assertClose(
                "advantage",
                byStep(fixture, fixture.experience.advantages()),
                reference.get("advantage").floats(),
                1e-5);
        assertClose(
                "return",
                byStep(fixture, fixture.experience.returns()),
                reference.get("return").floats(),
                1e-5);
        reference
                .get("mean_over_epochs")
                .node()
                .forEachEntry((metric, value) ->
                        assertThat(metrics.get(metric)).as(metric).isCloseTo(value.asDouble(), withinPercentage(1e-3)));
        Reference after = reference.get("parameters_after_update");
        for (String tensor : after.names()) {
            assertClose(
                    tensor,
                    parameter(fixture, tensor).read(fixture.weights()).floats(),
                    after.get(tensor).floats(),
                    1e-5);
        }
    }

    private static AgentFixture build(
            Reference reference, boolean continuous, UnaryOperator<AgentFixture.Builder> where) {
        AgentFixture.Builder builder = AgentFixture.of(EnvSpec.of(
                        ObservationSpace.vector(
                                reference.get("observation").shape().getLast()),
                        continuous ? ActionSpace.continuous(1, -2, 2) : ActionSpace.discrete(2)))
                .rows(ROWS)
                .policy("hidden", "[6, 5]")
                .policy("normalize_observations", false)
                .ppo("num_steps", STEPS)
                .ppo("normalize_rewards", false);
        reference.get("settings").node().forEachEntry((key, value) -> {
            if (key.equals("activation")) builder.policy(key, value.asText());
            else builder.ppo(key, value.asText());
        });
        AgentFixture fixture = where.apply(builder).build();
        Reference given = reference.get("parameters");
        for (String tensor : given.names()) {
            parameter(fixture, tensor)
                    .write(
                            given.get(tensor).floats(),
                            fixture.policy.parameters().values());
        }
        fixture.useWrittenWeights();
        return fixture;
    }

    private static Parameter parameter(AgentFixture fixture, String theirs) {
        return fixture.policy
                .parameters()
                .get(theirs.replace("mlp_extractor.policy_net", "actor.hidden")
                        .replace("mlp_extractor.value_net", "critic.hidden")
                        .replace(".2.", ".1.")
                        .replace("_net", "_head"));
    }

    private static void replay(Reference reference, AgentFixture fixture) {
        float[] observations = reference.get("observation").floats();
        float[] following = reference.get("observation_before_reset").floats();
        float[] actions = reference.get("action").floats();
        float[] rewards = reference.get("reward").floats();
        float[] terminated = reference.get("terminated").floats();
        float[] truncated = reference.get("truncated").floats();
        Tower tower = fixture.policy.newTowers(1, false)[0];
        var distribution = new ActionDistribution(fixture.policy.spec(), fixture.policy.parameters());
        distribution.beginBatch();
        for (int i = 0; i < STEPS * ROWS; i++) {
            int slot = fixture.storage.slot(i % ROWS, i / ROWS);
            value(fixture, observations, i, slot);
            if (i / ROWS == STEPS - 1) value(fixture, following, i, fixture.storage.slot(i % ROWS, STEPS));
            fixture.experience.finalValues()[slot] = value(fixture, following, i, fixture.storage.spareSlot(i % ROWS));
            Actions stored = fixture.samples.actions();
            if (stored.space().continuousWidth() > 0) stored.continuous()[slot] = actions[i];
            else stored.discrete()[slot] = (int) actions[i];
            tower.forward(fixture.samples, new int[] {slot}, 0, 1);
            distribution.read(tower.actionHead().outputs(), 0, fixture.samples, slot);
            fixture.samples.logProbabilities()[slot] = distribution.logProbability(fixture.samples, slot);
            Outcome outcome =
                    terminated[i] > 0 ? Outcome.TERMINATED : truncated[i] > 0 ? Outcome.TRUNCATED : Outcome.RUNNING;
            fixture.experience.record(slot, rewards[i], 1, outcome);
        }
        fixture.storage.endRollout(STEPS);
    }

    private static float value(AgentFixture fixture, float[] observations, int index, int slot) {
        int width = fixture.samples.observations().width(0);
        System.arraycopy(
                observations, index * width, fixture.samples.observations().floats(0), slot * width, width);
        fixture.actor.value(fixture.samples, new int[] {slot}, 1);
        return fixture.samples.values()[slot];
    }

    private static float[] byStep(AgentFixture fixture, float[] bySlot) {
        float[] values = new float[STEPS * ROWS];
        for (int i = 0; i < values.length; i++) values[i] = bySlot[fixture.storage.slot(i % ROWS, i / ROWS)];
        return values;
    }
}
