package dev.canter.policy.ppo;

import static dev.canter.policy.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.canter.env.Outcome;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Reference;
import dev.canter.policy.Rig;
import dev.canter.policy.distribution.ActionDistribution;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.network.Tower;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One rollout and update, against Stable-Baselines3. */
class ReferenceUpdateTest {
    private static final int STEPS = 36;
    private static final int ROWS = 3;

    @ParameterizedTest
    @CsvSource({"categorical, true", "categorical, false", "gaussian, true", "gaussian, false"})
    void reproducesEveryStage(String name, boolean best) {
        Reference reference = Reference.read("ppo_update", name);
        Rig rig = build(reference, name.equals("gaussian"), best ? Kernels.best() : Kernels.scalar());
        replay(reference, rig);
        assertClose(
                "log_prob",
                byStep(rig, rig.samples.logProbabilities()),
                reference.get("log_prob").floats(),
                1e-5);
        assertClose(
                "value",
                byStep(rig, rig.samples.values()),
                reference.get("value").floats(),
                1e-5);

        Map<String, Double> metrics = rig.learn();

        assertClose(
                "advantage",
                byStep(rig, rig.experience.advantages()),
                reference.get("advantage").floats(),
                1e-5);
        assertClose(
                "return",
                byStep(rig, rig.experience.returns()),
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
                    parameter(rig, tensor).read(rig.weights()).floats(),
                    after.get(tensor).floats(),
                    1e-5);
        }
    }

    private static Rig build(Reference reference, boolean continuous, Kernels kernels) {
        Rig.Builder builder = Rig.of(EnvSpec.of(
                        ObservationSpace.vector(
                                reference.get("observation").shape().getLast()),
                        continuous ? ActionSpace.continuous(1, -2, 2) : ActionSpace.discrete(2)))
                .kernels(kernels)
                .rows(ROWS)
                .policy("hidden", "[6, 5]")
                .policy("normalize_observations", false)
                .ppo("num_steps", STEPS)
                .ppo("normalize_rewards", false);
        reference.get("settings").node().forEachEntry((key, value) -> {
            if (key.equals("activation")) builder.policy(key, value.asText());
            else builder.ppo(key, value.asText());
        });
        Rig rig = builder.build();
        Reference given = reference.get("parameters");
        for (String tensor : given.names()) {
            parameter(rig, tensor)
                    .write(given.get(tensor).floats(), rig.policy.parameters().values());
            parameter(rig, tensor).refresh();
        }
        return rig;
    }

    private static Parameter parameter(Rig rig, String theirs) {
        return rig.policy
                .parameters()
                .get(theirs.replace("mlp_extractor.policy_net", "actor.hidden")
                        .replace("mlp_extractor.value_net", "critic.hidden")
                        .replace(".2.", ".1.")
                        .replace("_net", "_head"));
    }

    private static void replay(Reference reference, Rig rig) {
        float[] observations = reference.get("observation").floats();
        float[] following = reference.get("observation_before_reset").floats();
        float[] actions = reference.get("action").floats();
        float[] rewards = reference.get("reward").floats();
        float[] terminated = reference.get("terminated").floats();
        float[] truncated = reference.get("truncated").floats();
        Tower tower = rig.policy.newTowers(1, false)[0];
        var distribution = new ActionDistribution(rig.policy.spec(), rig.policy.parameters());
        distribution.beginBatch();
        for (int i = 0; i < STEPS * ROWS; i++) {
            int slot = rig.storage.slot(i % ROWS, i / ROWS);
            value(rig, observations, i, slot);
            if (i / ROWS == STEPS - 1) value(rig, following, i, rig.storage.slot(i % ROWS, STEPS));
            rig.experience.finalValues()[slot] = value(rig, following, i, rig.storage.spareSlot(i % ROWS));
            Actions stored = rig.samples.actions();
            if (stored.space().continuousWidth() > 0) stored.continuous()[slot] = actions[i];
            else stored.discrete()[slot] = (int) actions[i];
            tower.forward(rig.samples, new int[] {slot}, 0, 1);
            distribution.read(tower.actionHead().outputs(), 0, rig.samples, slot);
            rig.samples.logProbabilities()[slot] = distribution.logProbability(rig.samples, slot);
            Outcome outcome =
                    terminated[i] > 0 ? Outcome.TERMINATED : truncated[i] > 0 ? Outcome.TRUNCATED : Outcome.RUNNING;
            rig.experience.record(slot, rewards[i], 1, outcome);
        }
        rig.storage.endRollout(STEPS);
    }

    private static float value(Rig rig, float[] observations, int index, int slot) {
        int width = rig.samples.observations().width(0);
        System.arraycopy(observations, index * width, rig.samples.observations().floats(0), slot * width, width);
        rig.actor.value(rig.samples, new int[] {slot}, 1);
        return rig.samples.values()[slot];
    }

    private static float[] byStep(Rig rig, float[] bySlot) {
        float[] values = new float[STEPS * ROWS];
        for (int i = 0; i < values.length; i++) values[i] = bySlot[rig.storage.slot(i % ROWS, i / ROWS)];
        return values;
    }
}
