package dev.canter.gpu;

import static dev.canter.policy.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.canter.common.BadInputException;
import dev.canter.common.RandomStream;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Actor;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.MixedInputs;
import dev.canter.policy.Ranks;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.CpuBackend;
import dev.canter.policy.learning.DivergenceException;
import dev.canter.policy.ppo.ReferenceUpdateTest;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class GpuLearningTest {
    private ComputeBackend backend;

    @BeforeEach
    void open() {
        backend = TestDevices.open();
    }

    @AfterEach
    void close() {
        if (backend != null) backend.close();
    }

    /** Masked mixed actions, ids, a previous action and memory, with every adaptive rule on. */
    private static AgentFixture.Builder everything() {
        return MixedInputs.remembering(MixedInputs.BLIND, "lstm")
                .ppo("use_adaptive_lr", true)
                .ppo("use_adaptive_entropy_pen", true)
                .ppo("use_clipped_value_loss", true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"categorical", "gaussian"})
    void reproducesTheUpdateOfStableBaselines3(String name) {
        ReferenceUpdateTest.reproduce(name, builder -> builder.backend(backend));
    }

    @Test
    void severalUpdatesFollowTheCpu() {
        assertClose(
                "weights",
                everything().backend(backend).build().train(0, 3).weights(),
                everything().build().train(0, 3).weights(),
                1e-5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"resnet50", "se_resneXt50"})
    void aDeepEncoderPassesTheCheckAtTheStart(String encoder) {
        AgentSetup setup = AgentFixture.of(
                        EnvSpec.of(ObservationSpace.of(Group.bytes("rgb", 96, 128, 3)), ActionSpace.discrete(4)))
                .policy("encoder", encoder)
                .policy("shared", true)
                .policy("encoder_size", 4)
                .build()
                .setup;

        assertThat(backend.checkRun(setup.network(), setup.ppo(), 100, 2))
                .singleElement()
                .asString()
                .contains("within");
    }

    @Test
    void aDivergenceThatIsOnlyRoundingDoesNotRaiseTheRate() {
        for (ComputeBackend where : List.of(backend, new CpuBackend())) {
            AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN)
                    .ppo("use_adaptive_lr", true)
                    .oneStep()
                    .backend(where)
                    .build()
                    .collect(0);
            float[] stored = fixture.samples.distributions();
            for (int i = 0; i < stored.length; i += 4) stored[i] += 1e-4f;

            assertThat(fixture.learn()).containsEntry("learning_rate", 3e-4);
        }
    }

    @Test
    void aResumeGivesTheBitsOfAnUnbrokenRun() {
        AgentFixture resumed = everything().backend(backend).build();
        resumed.agent.loadResumeState(
                everything().backend(backend).build().train(0, 2).state());

        assertThat(resumed.train(2, 4).state().tensors())
                .isEqualTo(everything()
                        .backend(backend)
                        .build()
                        .train(0, 4)
                        .state()
                        .tensors());
    }

    @Test
    void aStateMovesToTheDeviceAndBackUnchanged() {
        Checkpoint fromCpu = everything().build().train(0, 2).state();
        AgentFixture onDevice = everything().backend(backend).build();
        onDevice.agent.loadResumeState(fromCpu);

        assertThat(onDevice.state().tensors()).isEqualTo(fromCpu.tensors());
        assertThat(onDevice.state().metadata()).isEqualTo(fromCpu.metadata());
    }

    @Test
    void twoRanksKeepEqualWeightsAndFollowTwoOnTheCpu() throws Exception {
        List<float[]> onDevice = Ranks.run(ranks -> everything()
                .ranks(ranks, 4 * ranks.rank())
                .backend(backend)
                .build()
                .train(0, 2)
                .weights());
        List<float[]> onCpu = Ranks.run(ranks ->
                everything().ranks(ranks, 4 * ranks.rank()).build().train(0, 2).weights());

        assertThat(onDevice.getFirst()).isEqualTo(onDevice.getLast());
        assertClose("weights", onDevice.getFirst(), onCpu.getFirst(), 1e-5);
    }

    @Test
    void anUpdateWaitsAsOftenForManyMinibatchesAsForOneAndSendsNoObservation() {
        var camera = EnvSpec.of(ObservationSpace.of(Group.bytes("rgb", 40, 40, 3)), ActionSpace.discrete(2));
        List<Map<String, Double>> counts = Stream.of(1, 4)
                .map(minibatches -> {
                    AgentFixture fixture = AgentFixture.of(camera)
                            .policy("encoder", "flatten")
                            .policy("normalize_observations", false)
                            .ppo("ppo_epoch", minibatches)
                            .ppo("num_mini_batch", minibatches)
                            .backend(backend)
                            .build();
                    backend.drainCounters();
                    fixture.collect(0);
                    assertThat(backend.drainCounters().get("uploaded_bytes"))
                            .as("68 observations, as bytes")
                            .isBetween(68 * 4800.0, 68 * 4900.0);
                    fixture.learn();
                    return backend.drainCounters();
                })
                .toList();

        assertThat(counts.getLast().get("waits")).isEqualTo(counts.getFirst().get("waits"));
        assertThat(counts.getLast().get("uploaded_bytes")).isLessThan(4800);
        assertThat(counts.getLast().get("downloaded_bytes")).isLessThan(4800);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void slotsThatNoActorKeptAreSentBeforeTheUpdate(boolean trainsEncoder) {
        UnaryOperator<AgentFixture> learnTwice = fixture -> {
            fixture.collect(0).learn();
            Arrays.fill(fixture.samples.observations().floats("goal"), 2);
            fixture.learn();
            return fixture;
        };
        Supplier<AgentFixture.Builder> sighted = () -> MixedInputs.remembering(MixedInputs.SIGHTED, "gru")
                .policy("train_encoder", trainsEncoder)
                .policy("shared", true)
                .ppo("num_steps", 3)
                .oneStep();

        assertClose(
                "weights",
                learnTwice.apply(sighted.get().backend(backend).build()).weights(),
                learnTwice.apply(sighted.get().build()).weights(),
                1e-4);
    }

    @Test
    void aGradientThatIsNotFiniteIsSkippedAndLeavesNoTrace() {
        Function<AgentFixture.Builder, AgentFixture> spoil = builder -> {
            AgentFixture fixture = builder.build().collect(0);
            fixture.samples.logProbabilities()[fixture.trainable()[3]] = Float.NaN;
            assertThat(fixture.learn()).containsEntry("skipped_steps", 2.0);
            return fixture.train(1, 2);
        };

        assertClose(
                "weights",
                spoil.apply(everything().backend(backend)).weights(),
                spoil.apply(everything()).weights(),
                1e-5);
    }

    @Test
    void divergenceEndsTheRunAndNamesItsCause() {
        AgentFixture fixture = everything()
                .ppo("max_skipped_steps", 2)
                .backend(backend)
                .build()
                .collect(0);
        Arrays.fill(fixture.samples.logProbabilities(), Float.NaN);

        assertThatThrownBy(fixture::learn)
                .isInstanceOf(DivergenceException.class)
                .hasMessageContaining("the probability ratio");
    }

    @Test
    void aSlotsResultDoesNotDependOnItsBatch() {
        AgentFixture fixture = everything().rows(37).backend(backend).build().collect(0);
        int[] slots =
                IntStream.range(0, 37).map(row -> fixture.storage.slot(row, 0)).toArray();
        float[] together = fixture.samples.values().clone();

        Arrays.stream(slots).forEach(slot -> fixture.samples.values()[slot] = 0);
        fixture.agent.policy().newActor(5).value(fixture.samples, slots, slots.length);

        assertThat(fixture.samples.values()).isEqualTo(together);
    }

    @Test
    void anIdBeyondTheTableIsRefusedAsOnTheCpu() {
        AgentFixture fixture = everything().backend(backend).build().collect(0);
        fixture.samples.observations().ints("object")[1] = 3;

        assertThatThrownBy(() -> fixture.actor.value(fixture.samples, new int[] {0}, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("got the id 3.0, but its table holds 0 to 2");
    }

    @Test
    void wildPixelsLeaveTheImageStatisticsAsOnTheCpu() {
        Function<AgentFixture.Builder, double[]> variance = builder -> {
            AgentFixture fixture = builder.policy("shared", true)
                    .ppo("num_steps", 3)
                    .oneStep()
                    .build()
                    .collect(0);
            int slot = fixture.trainable()[0];
            fixture.samples.observations().floats("depth")[slot * 36 * 37] = 1e30f;
            fixture.actor.value(fixture.samples, new int[] {slot}, 1);
            fixture.learn();
            return fixture.state().doubles("policy.normalizer.depth.variance", 1);
        };

        assertThat(variance.apply(AgentFixture.of(MixedInputs.SIGHTED).backend(backend))[0])
                .isCloseTo(variance.apply(AgentFixture.of(MixedInputs.SIGHTED))[0], within(1e-5))
                .isBetween(0.5, 1.5);
    }

    @Test
    void actingAllocatesNothingAndNewActorsTakeNoNewMemory() {
        AgentFixture fixture = everything().backend(backend).build().collect(0);
        int[] slots = {0, 18, 36, 54};
        var streams = new RandomStream[slots.length];
        Arrays.fill(streams, new RandomStream(0, RandomStream.Purpose.ACTIONS, 0));
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int i = 0; i < 300; i++) fixture.actor.sampleAndValue(fixture.samples, slots, 4, streams);
        Actor another = fixture.agent.policy().newActor(4);

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 300; i++) another.sampleAndValue(fixture.samples, slots, 4, streams);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(300 * 16);
    }
}
