package dev.canter.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.gpu.runtime.CommandQueue;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.GpuDevice;
import dev.canter.gpu.runtime.GpuDriver;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.compute.Loss;
import dev.canter.policy.compute.PerSampleLoss;
import dev.canter.policy.config.DevicePrecision;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.Layer;
import dev.canter.policy.layer.LayerContext;
import dev.canter.policy.layer.LayerSpec;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.learning.Experience;
import dev.canter.policy.learning.LossTerm;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.vision.Residual;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is refused before a device does any work. None of it needs a driver. */
class GpuBackendTest {
    private record OwnLayer() implements LayerSpec {
        @Override
        public Shape output(Shape input) {
            return input;
        }

        @Override
        public Layer create(LayerContext context) {
            throw new UnsupportedOperationException();
        }
    }

    /** A device that has only a size. */
    private record Sized(long freeBytes, long maxBufferBytes) implements Gpu {
        @Override
        public long allocate(long bytes) {
            throw new AssertionError("allocated");
        }

        @Override
        public void free(long handle) {}

        @Override
        public MemorySegment allocatePinned(long bytes, Arena arena) {
            throw new AssertionError("allocated");
        }

        @Override
        public CommandQueue newQueue() {
            throw new AssertionError("allocated");
        }

        @Override
        public void close() {}
    }

    private record Device(String name, long memoryBytes, String software, boolean hasTf32) implements GpuDevice {
        @Override
        public Gpu open(boolean tf32) {
            return new Sized(memoryBytes, memoryBytes);
        }
    }

    private record Driver(String name, List<GpuDevice> devices) implements GpuDriver {}

    private final GpuProvider provider = new GpuProvider(new Driver(
            "card", List.of(new Device("New", 8_000_000_000L, "", true), new Device("Old", 1_000_000, "", false)))) {};
    private final AgentSetup setup = AgentFixture.of(TestSpaces.GAUSSIAN).build().setup;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            card   | AUTO    | 0 | card:0 (New, 8.0 GB) in tf32
            card   | FLOAT32 | 0 | card:0 (New, 8.0 GB) in float32
            card   | AUTO    | 1 | card:1 (Old, 1 MB) in float32
            card   | AUTO    | 2 | card:0 (New, 8.0 GB) in tf32
            card:0 | TF32    | 1 | card:0 (New, 8.0 GB) in tf32
            """)
    void aRankTakesTheDeviceOfItsLocalNumberUnlessOneIsNamed(
            String device, DevicePrecision precision, int localRank, String description) {
        assertThat(provider.open(new DeviceRequest(device, precision, localRank, 3))
                        .description())
                .isEqualTo(description);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            card:2 | AUTO | no such device; use card:0 (New, 8.0 GB) or card:1 (Old, 1 MB)
            card:1 | TF32 | set device_precision=auto
            """)
    void aDeviceThatIsNotThereIsRefusedWithThoseThatAre(String device, DevicePrecision precision, String message) {
        assertThatThrownBy(() -> provider.open(new DeviceRequest(device, precision)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("device = " + device, message, "device=cpu");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1000000     | 1000000     | 1 | 100000    | for the rollout (lower num_environments or rl.ppo.num_steps)
            50000000    | 50000000    | 4 | 100000    | for each of 4 ranks
            50000000    | 1000000     | 1 | 100000    | the rollout needs 1 MB in one buffer
            90000000000 | 90000000000 | 1 | 300000000 | holds 4.3 GB; raise rl.ppo.num_mini_batch
            """)
    void aRunThatDoesNotFitIsRefusedBeforeAnythingIsAllocated(
            long memory, long largest, int ranks, long slots, String message) {
        var backend = new GpuBackend("card", "", new Sized(memory, largest), null, ranks);

        assertThatThrownBy(() -> backend.checkRun(setup.network(), setup.ppo(), slots, 4))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anEvaluationThatDoesNotFitIsRefusedToo() {
        var backend = new GpuBackend("card", "", new Sized(1_000_000, 1_000_000), null, 1);
        backend.checkActing(setup.network(), 100);

        assertThatThrownBy(() -> backend.checkActing(setup.network(), 100_000))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("lower num_environments");
    }

    @Test
    void aUsersLayerOrLossIsRefusedByName() {
        ComputeBackend backend = provider.open(new DeviceRequest("card", DevicePrecision.AUTO));
        TowerSpec actor = setup.network().actor();
        var body = Sequential.of(new Residual("block", new OwnLayer(), Sequential.of()), new Embedding("late", 2, 1));
        var network = new NetworkSpec(
                setup.network().environment(),
                List.of(
                        new TowerSpec(actor.inputs(), body, null, actor.actionHead(), null),
                        setup.network().towers().getLast()),
                setup.network().gaussian());
        Loss imitation = new PerSampleLoss(new LossTerm() {
            @Override
            public String name() {
                return "imitation";
            }

            @Override
            public double apply(
                    Experience experience, int slot, Matrix outputs, int row, float scale, Matrix gradient) {
                return 0;
            }
        });

        assertThatThrownBy(() -> backend.requireSupport(network, List.of(imitation)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(
                        "GpuBackendTest$OwnLayer", "the embedding late", "the loss imitation", "device=cpu");
        assertThatThrownBy(() -> backend.requireUsed("the agent")).hasMessageContaining("a policy of its own");
    }
}
