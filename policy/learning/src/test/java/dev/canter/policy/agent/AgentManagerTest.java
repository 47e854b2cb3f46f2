package dev.canter.policy.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.factory.ActorCritic;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.Storage;
import dev.canter.policy.learning.Trajectories;
import dev.canter.policy.learning.Updater;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.PolicyFactory;
import dev.canter.policy.spec.TowerSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AgentManagerTest {
    private final AgentFixture fixture =
            AgentFixture.of(TestSpaces.GAUSSIAN).untrained().build();

    public record Unregistered(Scaling inner) implements LayerSpec {
        @Override
        public Shape output(Shape input) {
            return input;
        }

        @Override
        public Layer create(LayerContext context) {
            return inner.create(context);
        }
    }

    @Test
    void theRegisteredManagerBuildsTheStandardParts() {
        AgentManager agent =
                AgentManagerFactory.registry().get("rl.agent.type", "single").create(fixture.setup);
        Checkpoint checkpoint = new Checkpoint();
        agent.saveResumeState(checkpoint);
        assertThat(checkpoint.tensors()).isEqualTo(fixture.state().tensors());
        assertThat(PolicyFactory.registry().get("policy.name", "actor_critic")).isInstanceOf(ActorCritic.class);
    }

    @Test
    void nothingChangesInEvaluationMode() {
        Checkpoint before = fixture.state();
        fixture.collect(0);
        assertThatThrownBy(fixture.agent::update).hasMessageContaining("call train()");
        assertThatThrownBy(fixture.agent::afterUpdate).hasMessageContaining("call train()");
        assertThat(fixture.state().tensors()).isEqualTo(before.tensors());
    }

    @Test
    void inputStatisticsMoveOnlyAfterTheUpdate() {
        fixture.collect(0).agent.train();
        fixture.agent.update();
        assertThat(fixture.state().count("policy.normalizer.obs.count")).isZero();
        fixture.agent.afterUpdate();
        float[] observed = fixture.samples.observations().floats(0);
        assertThat(fixture.state().count("policy.normalizer.obs.count")).isEqualTo(fixture.trainable().length);
        assertThat(fixture.state().doubles("policy.normalizer.obs.mean", 3)[0])
                .isCloseTo(
                        Arrays.stream(fixture.trainable())
                                .mapToDouble(slot -> observed[3 * slot])
                                .average()
                                .orElseThrow(),
                        within(1e-9));
    }

    @Test
    void anUpdaterCanBeReplaced() {
        Updater counting = new Updater() {
            @Override
            public Map<String, Double> update(Storage storage, Rates rates) {
                return Map.of("rows", (double) storage.trajectories().rows(), "rate", rates.learningRate());
            }

            @Override
            public void save(Checkpoint checkpoint) {
                checkpoint.put("updater", "counting");
            }

            @Override
            public void load(Checkpoint checkpoint) {}
        };
        AgentManager agent = new SingleAgentManager(
                fixture.setup, new AgentParts(fixture.policy, fixture.collect(0).storage, counting));
        agent.train();
        assertThat(agent.update()).isEqualTo(Map.of("rows", 4.0, "rate", 3e-4));
        Checkpoint checkpoint = new Checkpoint();
        agent.saveResumeState(checkpoint);
        assertThat(checkpoint.text("updater")).isEqualTo("counting");
    }

    @Test
    void aStorageCanBeReplacedByOneWithRowsOfDifferentLengths() {
        record Ragged(Experience experience, Trajectories trajectories) implements Storage {
            @Override
            public void computeReturns() {
                for (int slot = 0; slot < 6; slot++) experience.returns()[slot] = slot;
            }

            @Override
            public void save(Checkpoint checkpoint) {}

            @Override
            public void load(Checkpoint checkpoint) {}
        }
        var storage =
                new Ragged(new Experience(new Samples(fixture.setup.network(), 6, false)), new Trajectories(2, 6));
        IntStream.of(4, 0, 2).forEach(storage.trajectories()::add);
        storage.trajectories().endRow(1);
        storage.trajectories().add(5);
        storage.trajectories().endRow(3);
        AgentSetup setup = AgentFixture.of(TestSpaces.GAUSSIAN).oneStep().build().setup;
        AgentManager agent = new SingleAgentManager(setup, AgentParts.standard(setup, storage, List.of()));
        agent.train();
        assertThat(agent.update()).containsEntry("value_loss", (16 + 0 + 4 + 25) / 8.0);
    }

    @Test
    void aRegisteredLayerTrainsAndSurvivesACheckpoint() {
        AgentFixture custom = withLayer(new Scaling(0.5f)).train(0, 2);
        Policy loaded = TrainedPolicy.from(custom.state()).policy();
        assertThat(loaded.spec()).isEqualTo(custom.policy.spec());
        int[] slots = custom.collect(2).trainable();
        float[] values = custom.samples.values().clone();
        for (int slot : slots) custom.samples.values()[slot] = 0;
        loaded.newActor(8).value(custom.samples, slots, slots.length);
        assertThat(custom.samples.values()).isEqualTo(values);
    }

    @Test
    void anUnregisteredLayerIsRefusedWhenSaving() {
        assertThatThrownBy(withLayer(new Unregistered(new Scaling(1)))::state)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("Unregistered", "LayerType");
    }

    @Test
    void towersMustReadAGroupAlike() {
        NetworkSpec network = fixture.policy.spec();
        TowerSpec critic = network.towers().getLast();
        var raw = InputSpec.vector(Group.floats("obs", 3), false);
        List<TowerSpec> towers = List.of(
                network.towers().getFirst(),
                new TowerSpec(List.of(raw), critic.body(), null, null, critic.valueHead()));
        assertThatThrownBy(() -> new NetworkSpec(network.environment(), towers, network.gaussian()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("obs in two ways");
    }

    @Test
    void aCheckpointOfAnotherSizeNamesTheTensorAndBothShapes() {
        AgentFixture wider = AgentFixture.of(EnvSpec.of(ObservationSpace.vector(8), TestSpaces.GAUSSIAN.spec.actions()))
                .build();
        assertThatThrownBy(() -> wider.agent.loadResumeState(fixture.state()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("policy.actor.hidden.0.weight", "[5, 3]", "[5, 8]");
    }

    private static AgentFixture withLayer(LayerSpec layer) {
        return AgentFixture.of(TestSpaces.GAUSSIAN)
                .policy("shared", true)
                .network(network -> {
                    TowerSpec tower = network.towers().getFirst();
                    var changed = new TowerSpec(
                            tower.inputs(),
                            Sequential.of(tower.body(), layer),
                            null,
                            tower.actionHead(),
                            tower.valueHead());
                    return new NetworkSpec(network.environment(), List.of(changed), network.gaussian());
                })
                .build();
    }
}
