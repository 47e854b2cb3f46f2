package dev.canter.gpu;

import static dev.canter.policy.Numerics.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.gpu.check.DeviceChecks;
import dev.canter.gpu.cuda.CudaStandIn;
import dev.canter.gpu.runtime.GpuDriver;
import dev.canter.gpu.runtime.GpuException;
import dev.canter.policy.AgentFixture;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.agent.AgentSetup;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.compute.DeviceRequest;
import dev.canter.policy.config.DevicePrecision;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole CUDA path, on a stand-in for NVIDIA's libraries that checks every call. */
@Tag("slow")
class CudaStandInTest {
    private static CudaStandIn standIn;
    private long formerViolations;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException {
        standIn = new CudaStandIn(folder);
    }

    @BeforeEach
    void countViolations() {
        formerViolations = standIn.violations();
    }

    @AfterEach
    void noRuleIsBrokenAndAllIsReleased() {
        assertThat(standIn.violations())
                .as("broken rules, on the standard error")
                .isEqualTo(formerViolations);
        assertThat(standIn.liveObjects()).isZero();
    }

    private static ComputeBackend open(GpuDriver driver, DevicePrecision precision) {
        return new GpuProvider.Cuda(driver).open(new DeviceRequest("cuda", precision));
    }

    private static ComputeBackend open() {
        return open(standIn.driver(), DevicePrecision.FLOAT32);
    }

    /** Its convolutions go to cuDNN, and its widest dense layer to cuBLAS. */
    private static AgentFixture.Builder sighted() {
        return AgentFixture.of(
                        EnvSpec.of(ObservationSpace.of(Group.floats("depth", 36, 36, 1)), ActionSpace.discrete(3)))
                .policy("shared", true)
                .policy("encoder_size", 96)
                .policy("hidden", "[96]")
                .ppo("num_steps", 2)
                .oneStep();
    }

    @ParameterizedTest
    @MethodSource("dev.canter.gpu.check.DeviceChecks#names")
    void everyPartAgreesWithTheCpu(String name) {
        try (ComputeBackend backend = open()) {
            DeviceChecks.Result result = DeviceChecks.run(backend, name);

            assertThat(result.error()).as(result.where()).isLessThan(DeviceChecks.TOLERANCE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"dense, wide", "convolution"})
    void theLibrariesUseTf32OnlyWhereItIsAllowed(String name) {
        try (ComputeBackend exact = open();
                ComputeBackend rounded = open(standIn.driver(), DevicePrecision.AUTO)) {
            assertThat(DeviceChecks.run(rounded, name).error())
                    .isBetween(10 * DeviceChecks.run(exact, name).error(), 0.02);
        }
    }

    @ParameterizedTest(name = "{0} MiB for each of 9 samples")
    @CsvSource({"28, 1", "29, 2", "100, 5", "256, 9", "257, 0"})
    void aConvolutionIsDividedToFitTheWorkspaceOrLeftToOurKernels(long mebibytes, int pieces) {
        long usual = standIn.swapWorkspacePerSample(mebibytes << 20);
        long before = standIn.calls("cudnnConvolutionBackwardFilter");
        try (ComputeBackend backend = open()) {
            assertThat(DeviceChecks.run(backend, "convolution").passed()).isTrue();
        } finally {
            standIn.swapWorkspacePerSample(usual);
        }

        // Each piece is called once before the capture, and once in it.
        assertThat(standIn.calls("cudnnConvolutionBackwardFilter") - before).isEqualTo(2L * pieces);
    }

    @Test
    void threadsCaptureAndLaunchWhileAnotherOpensAndClosesTheDevice() {
        try (ComputeBackend backend = open();
                var threads = Executors.newCachedThreadPool()) {
            Function<ComputeBackend, float[]> train =
                    device -> sighted().backend(device).build().train(0, 2).weights();
            var shared = Stream.generate(() -> CompletableFuture.supplyAsync(() -> train.apply(backend), threads))
                    .limit(2)
                    .toList();
            float[] alone;
            try (ComputeBackend another = open()) {
                alone = train.apply(another);
            }

            shared.forEach(weights -> assertThat(weights.join()).isEqualTo(alone));
        }
    }

    @Test
    void aStepOfActingIsOneLaunchFromAnyThreadAndAllocatesNothing() {
        try (ComputeBackend backend = open();
                var thread = Executors.newSingleThreadExecutor()) {
            AgentFixture fixture = AgentFixture.of(TestSpaces.GAUSSIAN)
                    .backend(backend)
                    .build()
                    .collect(0);
            int[] slots = {0};
            var memory = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
            Supplier<Long> act = () -> {
                long before = memory.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 300; i++) fixture.actor.value(fixture.samples, slots, 1);
                return memory.getCurrentThreadAllocatedBytes() - before;
            };
            act.get();
            long launches = standIn.calls("cuGraphLaunch");

            assertThat(CompletableFuture.supplyAsync(act, thread).join()).isLessThan(300 * 16);
            assertThat(standIn.calls("cuGraphLaunch") - launches).isEqualTo(300);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "cuGraphLaunch, CUDA_ERROR_ILLEGAL_ADDRESS",
        "cuStreamSynchronize, CUDA_ERROR_ILLEGAL_ADDRESS",
        "cuLaunchKernel, CUDA_ERROR_ILLEGAL_ADDRESS",
        "cuStreamEndCapture, CUDA_ERROR_ILLEGAL_ADDRESS",
        "cuGraphInstantiateWithFlags, CUDA_ERROR_ILLEGAL_ADDRESS",
        "cublasSetWorkspace_v2, CUBLAS_STATUS_EXECUTION_FAILED",
        "cublasSgemm_v2, CUBLAS_STATUS_EXECUTION_FAILED",
        "cudnnConvolutionBackwardData, CUDNN_STATUS_EXECUTION_FAILED"
    })
    void aFailureInAnUpdateNamesTheCallAndTheDeviceStillCloses(String call, String error) {
        try (ComputeBackend backend = open()) {
            AgentFixture fixture = sighted().backend(backend).build().collect(0);
            standIn.failNext(call);

            assertThatThrownBy(fixture::learn).isInstanceOf(GpuException.class).hasMessageContainingAll(call, error);
        }
    }

    @Test
    void closingTwiceLeavesTheDeviceToItsOtherUsers() {
        try (ComputeBackend staying = open()) {
            ComputeBackend leaving = open();
            leaving.close();
            leaving.close();

            assertThat(DeviceChecks.run(staying, "dense, tanh").passed()).isTrue();
        }
    }

    @Test
    void theDeviceIsListedWithItsLibrariesOrWhatToInstall() {
        var provider = new GpuProvider.Cuda(standIn.driverWithOnlyNvrtc());

        assertThat(provider.fastDevice()).contains("cuda");
        assertThat(provider.describeDevices().getFirst())
                .contains("cuda:0 (Stand-in, 8.0 GB); sm_90, driver for CUDA 13.0", "NVRTC 13.0 (/")
                .contains("cuBLAS for CUDA 13 is not installed; run `canter setup cuda`");
        assertThat(new GpuProvider.Cuda(standIn.driver()).describeDevices().getFirst())
                .contains("cuBLAS 13.1 (/", "cuDNN 9.");
    }

    @Test
    void withoutNvrtcTheDeviceIsRefused() {
        assertThatThrownBy(() -> open(standIn.driverAlone(), DevicePrecision.AUTO))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("NVRTC for CUDA 13 is not installed", "canter setup cuda", "device=cpu");
    }

    @Test
    void actingNeedsNoLibraryAndLearningIsRefusedBeforeAnyWorkWithoutOne() {
        AgentFixture onCpu = sighted().build().collect(0);
        float[] values = onCpu.samples.values().clone();
        AgentSetup dense = AgentFixture.of(TestSpaces.GAUSSIAN)
                .policy("hidden", "[96, 96]")
                .build()
                .setup;
        try (ComputeBackend backend = open(standIn.driverWithOnlyNvrtc(), DevicePrecision.AUTO)) {
            assertThatThrownBy(() -> backend.checkRun(onCpu.setup.network(), onCpu.setup.ppo(), 12, 4))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("cuDNN", "canter setup cuda");
            assertThatThrownBy(() -> backend.checkRun(dense.network(), dense.ppo(), 12, 4))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("cuBLAS", "canter setup cuda");
            assertThat(standIn.liveObjects()).as("the context and the kernels").isEqualTo(2);

            onCpu.samples.values()[0] = Float.NaN;
            backend.place(onCpu.policy).newActor(1).value(onCpu.samples, new int[] {0}, 1);
            assertClose("values", onCpu.samples.values(), values, 1e-4);
        }
    }
}
