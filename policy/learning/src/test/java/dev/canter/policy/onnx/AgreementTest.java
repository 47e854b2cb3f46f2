package dev.canter.policy.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Actor;
import dev.canter.policy.Policy;
import dev.canter.policy.Samples;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import dev.canter.policy.checkpoint.Tensor;
import dev.canter.policy.config.Activation;
import dev.canter.policy.kernel.Kernels;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.network.NetworkPolicy;
import dev.canter.policy.vision.AveragePool;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Crop;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.Resize;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ONNX Runtime must act as the policy that was trained. */
@Tag("slow")
class AgreementTest {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    private static final ActionSpace ODD_BOUNDS = new ActionSpace(
            List.of(
                    new ActionSpace.Bounds(-0.5f, 3),
                    new ActionSpace.Bounds(0, INFINITY),
                    new ActionSpace.Bounds(-INFINITY, INFINITY),
                    new ActionSpace.Bounds(-Float.MAX_VALUE, Float.MAX_VALUE)),
            List.of());

    private static final EnvSpec SENSORS = EnvSpec.of(
            ObservationSpace.of(Group.ids("objects", 2, 5), Group.floats("goal", 2), Group.floats("heading", 1)),
            ActionSpace.continuous(2, -1, 1));

    static Stream<Named<ExportFixture>> dense() {
        Stream<Named<ExportFixture>> heads =
                Stream.of(TestSpaces.values()).map(task -> Named.of(task.name(), ExportFixture.of(task.spec)));
        EnvSpec bounded = EnvSpec.of(ObservationSpace.vector(5), ODD_BOUNDS);
        EnvSpec clashing = EnvSpec.of(
                ObservationSpace.of(Group.floats("actions", 2), Group.floats("state_in", 2, 3)),
                ActionSpace.continuous(1, -2, 2));
        Stream<Named<ExportFixture>> activations = Stream.of("none", "relu", "elu", "sigmoid")
                .map(name -> Named.of(name, ExportFixture.of(TestSpaces.MIXED.spec, Map.of("activation", name))));
        Stream<Named<ExportFixture>> others = Stream.of(
                Named.of("odd bounds", ExportFixture.of(bounded)),
                Named.of("not rescaled", ExportFixture.of(bounded, Map.of("rescale_actions", false))),
                Named.of(
                        "not normalised",
                        ExportFixture.of(TestSpaces.MIXED.spec, Map.of("normalize_observations", false))),
                Named.of("shared", ExportFixture.of(TestSpaces.MIXED.spec, Map.of("shared", true))),
                Named.of("linear", ExportFixture.of(TestSpaces.GAUSSIAN.spec, Map.of("hidden", "[]"))),
                Named.of("tanh mean", ExportFixture.of(bounded, Map.of("action_activation", "tanh"))),
                Named.of("spreads as outputs", ExportFixture.of(TestSpaces.MIXED.spec, Map.of("use_std_param", false))),
                Named.of(
                        "privileged critic",
                        ExportFixture.of(TestSpaces.MIXED.spec, Map.of("actor_inputs", "[counts]"))),
                Named.of(
                        "ids and angles",
                        ExportFixture.of(SENSORS, Map.of("angles", "[goal, heading]", "vector_encoding", 4))),
                Named.of("groups named like outputs", ExportFixture.of(clashing)),
                Named.of(
                        "a user's layer",
                        ExportFixture.of(TestSpaces.MIXED.spec).endingIn(new Gain(-1.5f))));
        return Stream.of(heads, activations, others).flatMap(specimens -> specimens);
    }

    @ParameterizedTest
    @MethodSource
    void dense(ExportFixture specimen) {
        assertAgreement(specimen, 1e-5f, 1);
    }

    @ParameterizedTest
    @MethodSource("dense")
    void denseOnExtremeObservations(ExportFixture specimen) {
        assertAgreement(specimen, 1e-5f, 1e6f);
        assertAgreement(specimen, 1e-5f, 1e30f);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0})
    void inputsThatHadOutliersOrNeverVariedAreReadAlike(double varied) {
        ExportFixture specimen =
                ExportFixture.of(EnvSpec.of(ObservationSpace.vector(3), ActionSpace.continuous(1, -9, 9)));
        Checkpoint checkpoint = specimen.checkpoint();
        checkpoint.put("policy.normalizer.obs.variance", Tensor.of(1e-4 * varied, 0, 1e-40 * varied));
        checkpoint.put("policy.normalizer.obs.outlier_variance", Tensor.of(0.01, 0, 1e70));
        Actor trained = NetworkPolicy.from(checkpoint, Kernels.best()).newActor(7);

        try (var exported = OnnxPolicy.open(checkpoint, Device.CPU)) {
            for (float magnitude : new float[] {1, 1e30f}) {
                assertAgreement(specimen, trained, exported.newActor(7), 7, 1e-4f, magnitude);
            }
        }
    }

    static Stream<Named<ExportFixture>> memory() {
        Stream<Named<ExportFixture>> heads = Stream.of(TestSpaces.values())
                .flatMap(task -> Stream.of("gru", "lstm")
                        .map(cell -> Named.of(
                                cell + " " + task,
                                ExportFixture.of(
                                        task.spec, Map.of("memory", cell, "memory_size", 5, "memory_layers", 2)))));
        Stream<Named<ExportFixture>> others = Stream.<Map<String, Object>>of(
                        Map.of("memory", "gru", "memory_size", 17, "previous_action", false),
                        Map.of("memory", "lstm", "memory_size", 3, "memory_layers", 3, "shared", true, "hidden", "[]"),
                        Map.of("memory", "gru", "memory_size", 4, "action_activation", "tanh", "use_std_param", false))
                .map(settings -> Named.of(settings.toString(), ExportFixture.of(TestSpaces.MIXED.spec, settings)));
        return Stream.concat(heads, others);
    }

    static Stream<Named<ExportFixture>> imageLayers() {
        var conv = new Conv("conv", 6, 3, 2, 1, 1, true, Activation.RELU);
        var grouped = new Conv("grouped", 4, 3, 1, 1, 2, false, Activation.NONE);
        Stream<Named<ExportFixture>> alone = Stream.of(
                        conv,
                        grouped,
                        new GroupNorm("norm", 2, Activation.RELU),
                        new MaxPool(3, 2, 1),
                        new AveragePool(2, 2),
                        new Residual("block", grouped, Sequential.of()),
                        new Residual("block", conv, new Conv("shortcut", 6, 1, 2, 0, 1, false, Activation.NONE)),
                        new SqueezeExcite("gate", 3),
                        new Resize(3, 4),
                        new Resize(10, 9),
                        new Crop(4, 3),
                        new Gain(2))
                .map(layer -> Named.of(layer.toString(), ExportFixture.encoding(7, 6, 4, layer)));
        ExportFixture onePixel = ExportFixture.encoding(
                2,
                3,
                4,
                new Crop(1, 1),
                grouped,
                new GroupNorm("norm", 1, Activation.NONE),
                new SqueezeExcite("gate", 2),
                new Resize(2, 2));
        return Stream.concat(alone, Stream.of(Named.of("one pixel", onePixel)));
    }

    static Stream<Named<ExportFixture>> imageNetworks() {
        EnvSpec camera = EnvSpec.of(
                        ObservationSpace.of(
                                Group.bytes("rgb", 38, 44, 3),
                                Group.floats("depth", 38, 44, 1),
                                Group.floats("goal", 2)),
                        TestSpaces.MIXED.spec.actions())
                .withActionMask();
        return Stream.<Map<String, Object>>of(
                        Map.of("encoder_size", 8, "memory", "lstm", "memory_size", 5, "stack_images", true),
                        Map.of("encoder_size", 8, "resize", 37, "crop", "[36, 37]", "train_encoder", false),
                        Map.of("encoder_size", 8, "encoder", "resnet18", "actor_inputs", "[rgb]", "shared", true))
                .map(settings -> Named.of(settings.toString(), ExportFixture.of(camera, settings)));
    }

    @ParameterizedTest
    @MethodSource({"memory", "imageLayers", "imageNetworks"})
    void memoryAndImages(ExportFixture specimen) {
        assertAgreement(specimen, 1e-4f, 1);
    }

    @Test
    void aBatchLargerThanTheActorsIsTakenInParts() {
        ExportFixture specimen = ExportFixture.of(TestSpaces.MIXED.spec, Map.of("memory", "gru", "memory_size", 4));
        try (var exported = OnnxPolicy.open(specimen.checkpoint(), Device.CPU)) {
            assertAgreement(specimen, specimen.policy().newActor(7), exported.newActor(3), 7, 1e-5f, 1);
        }
    }

    private static void assertAgreement(ExportFixture specimen, float tolerance, float magnitude) {
        Policy policy = specimen.policy();
        var checkpoint = new Checkpoint();
        policy.save(checkpoint);
        try (var exported = OnnxPolicy.open(checkpoint, Device.CPU)) {
            for (int batch : new int[] {1, 7}) {
                assertAgreement(
                        specimen, policy.newActor(batch), exported.newActor(batch), batch, tolerance, magnitude);
            }
        }
    }

    private static void assertAgreement(
            ExportFixture specimen, Actor trained, Actor exported, int batch, float tolerance, float magnitude) {
        var ours = new Samples(specimen.network(), batch, false);
        var theirs = new Samples(specimen.network(), batch, false);
        var random = new Random(5);
        for (int step = 0; step < 100; step++) {
            if (step == 50) {
                ours.clearState(batch / 2);
                theirs.clearState(batch / 2);
            }
            specimen.observe(ours.observations(), random, magnitude);
            theirs.observations().copyRows(0, ours.observations(), 0, batch);
            Actions expected = act(trained, ours);
            Actions actual = act(exported, theirs);
            assertThat(actual.discrete()).as("step %d", step).isEqualTo(expected.discrete());
            assertThat(actual.continuous())
                    .as("step %d", step)
                    .containsExactly(expected.continuous(), within(tolerance));
            assertThat(actingStates(specimen, theirs))
                    .as("step %d", step)
                    .containsExactly(actingStates(specimen, ours), within(tolerance));
        }
    }

    private static float[] actingStates(ExportFixture specimen, Samples samples) {
        int size = specimen.network().state().actingSize();
        float[] states = new float[samples.slots() * size];
        for (int slot = 0; slot < samples.slots(); slot++) {
            System.arraycopy(samples.states(), slot * samples.stateSize(), states, slot * size, size);
        }
        return states;
    }

    private static Actions act(Actor actor, Samples samples) {
        int batch = samples.slots();
        actor.chooseGreedily(
                samples, IntStream.range(0, batch).map(i -> batch - 1 - i).toArray(), batch);
        var actions = new Actions(samples.actions().space(), batch);
        for (int slot = 0; slot < batch; slot++) actor.deliver(samples, slot, actions, slot);
        return actions;
    }
}
