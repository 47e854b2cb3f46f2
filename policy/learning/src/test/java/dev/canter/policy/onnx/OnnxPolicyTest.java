package dev.canter.policy.onnx;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canter.common.BadInputException;
import dev.canter.policy.Actor;
import dev.canter.policy.Samples;
import dev.canter.policy.TestSpaces;
import dev.canter.policy.checkpoint.Checkpoint;
import org.junit.jupiter.api.Test;

class OnnxPolicyTest {
    private final Checkpoint checkpoint =
            ExportFixture.of(TestSpaces.GAUSSIAN.spec).checkpoint();

    @Test
    void closingTwiceIsHarmlessAndUseAfterCloseThrows() {
        OnnxPolicy policy = OnnxPolicy.open(checkpoint, Device.CPU);
        Actor actor = policy.newActor(1);
        policy.close();
        policy.close();

        assertThatThrownBy(() -> actor.chooseGreedily(new Samples(policy.spec(), 1, false), new int[1], 1))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
    }

    @Test
    void cudaWithTheCpuBuildSaysWhatToAdd() {
        assertThatThrownBy(() -> OnnxPolicy.open(checkpoint, Device.CUDA))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("com.microsoft.onnxruntime:onnxruntime_gpu:"
                        + NativeRuntime.start().getVersion());
    }
}
