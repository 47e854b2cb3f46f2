package dev.canter.gpu.check;

import dev.canter.env.settings.Binder;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.gpu.TestDevices;
import dev.canter.gpu.layer.Launches;
import dev.canter.gpu.runtime.Command;
import dev.canter.gpu.runtime.Commands;
import dev.canter.gpu.runtime.Gpu;
import dev.canter.gpu.runtime.Workspace;
import dev.canter.policy.SmallPolicies;
import dev.canter.policy.compute.ComputeBackend;
import dev.canter.policy.config.Activation;
import dev.canter.policy.config.Memory;
import dev.canter.policy.config.PpoConfig;
import dev.canter.policy.layer.Angle;
import dev.canter.policy.layer.Dense;
import dev.canter.policy.layer.Embedding;
import dev.canter.policy.layer.Sequential;
import dev.canter.policy.layer.Shape;
import dev.canter.policy.spec.InputSpec;
import dev.canter.policy.spec.MemorySpec;
import dev.canter.policy.spec.NetworkSpec;
import dev.canter.policy.spec.TowerSpec;
import dev.canter.policy.vision.Conv;
import dev.canter.policy.vision.Flatten;
import dev.canter.policy.vision.GroupNorm;
import dev.canter.policy.vision.MaxPool;
import dev.canter.policy.vision.Residual;
import dev.canter.policy.vision.Resize;
import dev.canter.policy.vision.SqueezeExcite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What {@link OclgrindIT} runs on the simulator. That is very slow, so a few tiny networks take in every kernel. */
public final class OclgrindProbe {
    private static final EnvSpec SPACES = EnvSpec.of(
                    ObservationSpace.of(
                            Group.bytes("rgb", 5, 7, 3), Group.floats("depth", 5, 7, 1), Group.ids("object", 2, 3)),
                    ActionSpace.continuous(2, -1, 1).and(ActionSpace.discrete(2, 3)))
            .withActionMask();

    private OclgrindProbe() {}

    /** Prints the worst error of a case, and then the kernels that it launched. */
    public static void main(String[] arguments) {
        Set<String> launched = new TreeSet<>();
        try (ComputeBackend backend = TestDevices.openWatched(command -> {
            if (command instanceof Command.Launch launch) launched.add(launch.kernel());
        })) {
            if (arguments[0].equals("faults")) {
                plantFaults();
            } else {
                System.out.println(
                        "error=" + measure(backend, arguments[0]).worst().error());
            }
        }
        System.out.println("kernels=" + String.join(" ", launched));
    }

    private static Discrepancy measure(ComputeBackend backend, String name) {
        Sequential layers = name.equals("images")
                ? Sequential.of(
                        new Conv("a", 6, 3, 2, 1, 2, true, Activation.TANH),
                        new Residual("b", new GroupNorm("b.0", 2, Activation.RELU), new SqueezeExcite("b.1", 2)),
                        new MaxPool(3, 2, 1),
                        new Resize(3, 1),
                        new Flatten())
                // Products of several tiles each way, and one whose sums are long enough to be divided.
                : Sequential.of(
                        new Conv("a", 69, 1, 1, 0, 1, false, Activation.NONE),
                        new Conv("b", 2, 4, 3, 0, 1, true, Activation.ELU),
                        new Flatten());
        var image = new InputSpec(
                "image",
                List.of("rgb", "depth"),
                new Shape(5, 7, 4),
                new InputSpec.Normalizer(0, true),
                Sequential.of(),
                layers);
        var ids =
                InputSpec.vector(SPACES.observations().group("object"), false, new Embedding("ids", 3, 2), new Angle());
        var memory = name.equals("images")
                ? new MemorySpec("memory", Memory.GRU, 33, 1)
                : new MemorySpec("memory", Memory.LSTM, 3, 1);
        var tower = new TowerSpec(
                name.equals("images")
                        ? List.of(image, ids, InputSpec.previousAction(SPACES.actions()))
                        : List.of(image),
                Sequential.of(),
                memory,
                new Dense("action", SmallPolicies.GAUSSIAN.headWidth(SPACES.actions()), Activation.NONE, 1),
                new Dense("value", 1, Activation.NONE, 1));
        return Discrepancy.measure(
                backend,
                new NetworkSpec(SPACES, List.of(tower), SmallPolicies.GAUSSIAN),
                Binder.defaults(PpoConfig.class),
                Map.of("num_steps", 2, "ppo_epoch", 1, "num_mini_batch", 1, "use_adaptive_lr", true),
                name.equals("images") ? 5 : 1,
                Runnable::run);
    }

    /** Copies more rows than there are, all to the same place. */
    private static void plantFaults() {
        try (Gpu gpu = TestDevices.openGpu();
                var workspace = new Workspace(gpu)) {
            var from = new Command.MatrixView(workspace.constant(new int[] {1, 2}), 0, 1);
            var to = new Command.MatrixView(workspace.buffer(1), 0, 0);
            workspace.allocate();
            var commands = new Commands();
            Launches.copy(commands, 3, 1, from, to);
            workspace.prepare(commands).run();
        }
    }
}
