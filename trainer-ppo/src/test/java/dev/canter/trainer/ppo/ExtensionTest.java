package dev.canter.trainer.ppo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.agent.AgentManager;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.LayerType;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.trainer.Evaluation;
import dev.canter.trainer.OwnAgent;
import dev.canter.trainer.TinyRuns;
import dev.canter.trainer.Training;
import dev.canter.trainer.TrainingResult;
import dev.canter.trainer.UpdateReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtensionTest {
    @TempDir
    Path folder;

    /** A layer that no {@link LayerType} names. */
    public record Unregistered() implements LayerSpec {
        @Override
        public Shape output(Shape input) {
            return input;
        }

        @Override
        public Layer create(LayerContext context) {
            return Sequential.of().create(context);
        }
    }

    private Training.Builder skipping() {
        return TinyRuns.walk(folder).set("trainer_name", "skipping");
    }

    @Test
    void aTrainerOfOnesOwnKeepsItsSettingsAndStateOverAResume() {
        TinyRuns.stopAfter(2, skipping().set("skip.frames", 3));

        TrainingResult result = skipping().run();

        assertThat(result.steps()).isEqualTo(6 * 3 * TinyRuns.STEPS_PER_UPDATE);
        assertThat(TinyRuns.state(result).get("skip.rollouts").longs()).containsExactly(6);
        assertThat(result.evaluate(2).episodes()).hasSize(2);
    }

    @Test
    void aTrainerRefusesATaskBeforeAnythingIsWritten() {
        Training.Builder discrete = skipping().set("env.id", "CartPole-v1");

        assertThatThrownBy(discrete::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("needs continuous");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anUnknownTrainerIsAnsweredWithTheKnownOnes() {
        assertThatThrownBy(TinyRuns.walk(folder).set("trainer_name", "sac")::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("sac", "ddppo", "skipping");
    }

    @Test
    void countersSchedulesAndLogsCrossTheRangeOfAnInt() throws IOException {
        long perUpdate = 25_000_000L * TinyRuns.STEPS_PER_UPDATE;
        Supplier<Training.Builder> huge = () -> skipping()
                .set("skip.frames", 25_000_000)
                .totalSteps(5 * perUpdate)
                .set("num_checkpoints", 5)
                .set("rl.ppo.use_linear_lr_decay", true);
        assertThat(TinyRuns.stopAfter(2, huge.get()).steps()).isEqualTo(2_100_000_000L);

        List<UpdateReport> rest = TinyRuns.reports(huge.get());

        assertThat(rest).extracting(UpdateReport::progress).containsExactly(0.6, 0.8, 1.0);
        assertThat(TinyRuns.logged(folder, "step")).containsExactly(1.05e9, 2.1e9, 3.15e9, 4.2e9, 5.25e9);
        assertThat(Evaluation.of(TinyRuns.checkpoint(folder, "ckpt.4"))
                        .episodes(1)
                        .run()
                        .trainingSteps())
                .isEqualTo(5 * perUpdate);
    }

    @Test
    void aReplacedAgentManagerIsCalledInOrderAndMayAskForTwoBuffers() {
        List<String> calls = new ArrayList<>();
        TrainingResult own = OwnAgent.train(
                TinyRuns.walk(folder.resolve("own")).updates(2).set("env.workers", 4),
                setup -> new SingleAgentManager(setup, AgentParts.standard(setup)) {
                    @Override
                    public int bufferCount() {
                        return 2;
                    }

                    @Override
                    public void beforeRollout() {
                        calls.add("rollout at " + setup.progress().getAsDouble());
                        super.beforeRollout();
                    }

                    @Override
                    public void afterUpdate() {
                        calls.add("updated");
                        super.afterUpdate();
                    }
                });

        assertThat(calls).containsExactly("rollout at 0.0", "updated", "rollout at 0.5", "updated");
        assertThat(TinyRuns.state(own))
                .isEqualTo(TinyRuns.state(
                        TinyRuns.walk(folder.resolve("plain")).updates(2).run()));
    }

    @Test
    void aLayerThatCannotBeStoredIsRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> OwnAgent.train(TinyRuns.walk(folder), ExtensionTest::withUnregisteredLayer))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("Unregistered", "LayerType");
        assertThat(folder.resolve("manifest.json")).doesNotExist();
        assertThat(folder.resolve("train.log")).doesNotExist();
    }

    private static AgentManager withUnregisteredLayer(AgentSetup usual) {
        NetworkSpec network = usual.network();
        List<TowerSpec> towers = network.towers().stream()
                .map(tower -> new TowerSpec(
                        tower.inputs(),
                        Sequential.of(tower.body(), new Unregistered()),
                        tower.memory(),
                        tower.actionHead(),
                        tower.valueHead()))
                .toList();
        var setup = new AgentSetup(
                new NetworkSpec(network.environment(), towers, network.gaussian()),
                usual.ppo(),
                usual.rows(),
                usual.seed(),
                usual.pool(),
                usual.ranks(),
                usual.progress(),
                usual.rateDecay());
        return new SingleAgentManager(setup, AgentParts.standard(setup));
    }
}
