package dev.canter.trainer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.common.ParallelFor;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.policy.Actor;
import dev.canter.policy.Collective;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.agent.AgentParts;
import dev.canter.policy.agent.SingleAgentManager;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.CheckpointFile;
import dev.canter.policy.deploy.TrainedPolicy;
import dev.canter.policy.onnx.OnnxExport;
import dev.canter.policy.spec.NetworkSpec;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A checkpoint acts as the policy that was trained, or is refused. */
class SamePolicyTest {
    @TempDir
    private Path folder;

    /** Always delivers 0.75. */
    private record Steady(Policy network) implements Policy {
        @Override
        public Actor newActor(int batch) {
            Actor actor = network.newActor(batch);
            return (Actor) Proxy.newProxyInstance(
                    Actor.class.getClassLoader(), new Class<?>[] {Actor.class}, (_, method, arguments) -> {
                        if (!method.getName().equals("deliver")) return method.invoke(actor, arguments);
                        ((Actions) arguments[2]).continuous()[(int) arguments[3]] = 0.75f;
                        return null;
                    });
        }

        @Override
        public NetworkSpec spec() {
            return network.spec();
        }

        @Override
        public void adaptInputs(Samples samples, int[] slots, int count, ParallelFor pool, Collective ranks) {
            network.adaptInputs(samples, slots, count, pool, ranks);
        }

        @Override
        public void save(Checkpoint checkpoint) {
            network.save(checkpoint);
        }

        @Override
        public void load(Checkpoint checkpoint) {
            network.load(checkpoint);
        }
    }

    private TrainingResult trainSteady() {
        return OwnAgent.train(TinyRuns.tiny(CountingEnv::new, folder).updates(2), setup -> {
            AgentParts parts = AgentParts.standard(setup);
            return new SingleAgentManager(
                    setup, new AgentParts(new Steady(parts.policy()), parts.storage(), parts.updater()));
        });
    }

    @Test
    void aPolicyThatItsAgentDoesNotRebuildIsRefused() {
        TrainingResult result = trainSteady();

        for (Runnable use : new Runnable[] {
            result::policy,
            () -> TrainedPolicy.load(result.bestCheckpoint()),
            () -> result.evaluate(1),
            () -> OnnxExport.toBytes(CheckpointFile.read(result.latestCheckpoint()))
        }) {
            assertThatThrownBy(use::run)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("rl.agent.type = own", "loadPolicy", OwnAgent.class.getName());
        }
    }

    @Tag("slow")
    @Test
    void aRebuiltPolicyActsAsInTrainingAndIsNotExportedAsItsNetwork() {
        TrainingResult result = trainSteady();

        ScopedValue.where(OwnAgent.LOADER, checkpoint -> new Steady(TrainedPolicy.networkIn(checkpoint)))
                .run(() -> {
                    assertThat(result.policy().newEpisode().act(1f).continuous(0))
                            .isEqualTo(0.75f);
                    assertThat(result.evaluate(2).reward()).isEqualTo(1);
                    assertThatThrownBy(() -> OnnxExport.toBytes(CheckpointFile.read(result.latestCheckpoint())))
                            .isInstanceOf(BadInputException.class)
                            .hasMessageContaining(Steady.class.getName());
                });
    }

    @Test
    void aResumeWithOtherActionBoundsIsRefused() {
        TinyRuns.stopAfter(1, bounded(1));

        assertThatThrownBy(bounded(5)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("was trained on", "policy.pretrained_weights");
        assertThat(bounded(1).run().updates()).isEqualTo(6);
    }

    private Training.Builder bounded(float bound) {
        return TinyRuns.tiny(
                () -> new CountingEnv() {
                    @Override
                    public EnvSpec spec() {
                        return EnvSpec.of(super.spec().observations(), ActionSpace.continuous(1, -bound, bound));
                    }
                },
                folder);
    }
}
