package dev.canter.policy.network;

import dev.canter.common.ParallelFor;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.policy.Collective;
import dev.canter.policy.Numerics;
import dev.canter.policy.Samples;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.vision.Flatten;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class InputReaderTest {
    @Test
    void camerasAreStackedByChannelAndNeitherFirstFramesNorFlatOnesAreBlownUp() {
        var space = ObservationSpace.of(Group.bytes("rgb", 4, 5, 2), Group.floats("depth", 4, 5, 1));
        var stacked = new InputSpec(
                "rgb+depth",
                List.of("rgb", "depth"),
                new Shape(4, 5, 3),
                new InputSpec.Normalizer(InputSpec.MIN_IMAGE_VARIANCE, true),
                Sequential.of(),
                Sequential.of(new Flatten()));
        var samples = new Samples(
                SmallPolicies.of(EnvSpec.of(space, ActionSpace.discrete(2))).spec(), 2, false);
        var reader = new InputReader(stacked, space);
        Matrix pixels = reader.allocate(1);
        int[] slot = {1};
        int last = 2 * 4 * 5 - 1;
        reader.updateStatistics(samples, slot, 0, new ParallelFor(1), Collective.LOCAL);
        samples.observations().bytes("rgb")[2 * last] = (byte) 255;
        samples.observations().bytes("rgb")[2 * last + 1] = 51;
        samples.observations().floats("depth")[last] = 0.5f;

        reader.read(samples, slot, 0, 1, pixels);
        Numerics.assertClose("first", lastPixel(pixels), new float[] {1, 0.2f, 0.5f}, 1e-6);

        reader.updateStatistics(samples, new int[] {0}, 1, new ParallelFor(1), Collective.LOCAL);
        reader.read(samples, slot, 0, 1, pixels);
        Numerics.assertClose("after a black frame", lastPixel(pixels), new float[] {10, 2, 5}, 1e-6);
    }

    private static float[] lastPixel(Matrix pixels) {
        return Arrays.copyOfRange(pixels.data(), pixels.end() - 3, pixels.end());
    }
}
