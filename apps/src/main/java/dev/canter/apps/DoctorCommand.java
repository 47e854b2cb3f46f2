package dev.canter.apps;

import dev.canter.backends.mujoco.Mujoco;
import dev.canter.common.BadInputException;
import dev.canter.policy.compute.DeviceProvider;
import dev.canter.policy.kernel.Kernels;
import dev.canter.trainer.Training;
import dev.canter.trainer.run.Installation;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Shows what this machine offers, and tries a short run or checks a GPU.",
        footer = {"", "Examples: canter doctor", "          canter doctor --device cuda"})
final class DoctorCommand implements Callable<Integer> {
    @Option(names = "--device", paramLabel = "D", description = "Runs every layer and loss on D against the CPU.")
    private @Nullable String device;

    @Option(names = "--json", description = "With --device, prints one JSON object.")
    private boolean json;

    @Override
    public Integer call() {
        if (device != null) return DeviceDoctor.check(device, json) ? Main.DONE : Main.FAILED;
        if (json) throw new BadInputException("--json needs --device; give one, as in --device cuda");
        describeMachine();
        tryShortRun();
        return Main.DONE;
    }

    private static void describeMachine() {
        Runtime runtime = Runtime.getRuntime();
        TextTable table = new TextTable()
                .add("Canter", Installation.version())
                .add("Java", Runtime.version() + " in " + System.getProperty("java.home"))
                .add("Processor", Installation.cpu() + ", " + runtime.availableProcessors() + " usable cores")
                .add("Kernels", Kernels.best().description())
                .add("Heap", runtime.maxMemory() / 1_000_000 + " MB at most")
                .add("MuJoCo", mujoco());
        for (DeviceProvider provider : DeviceProvider.registry().all()) {
            provider.describeDevices().forEach(line -> table.add("Device " + provider.name(), line));
        }
        StandardOutput.results().println(table);
    }

    private static void tryShortRun() {
        try (ScratchFolder scratch = ScratchFolder.local()) {
            Training.of(BundledSettings.PRESETS.settings("cartpole"))
                    .updates(1)
                    .epochs(1)
                    .runFolder(scratch.path())
                    .quiet()
                    .run()
                    .evaluate(2);
        }
        StandardOutput.results().println("A short run trained, saved and evaluated: all is well.");
    }

    private static String mujoco() {
        try {
            return Mujoco.VERSION + " in " + Mujoco.load();
        } catch (BadInputException e) {
            return "not usable, which matters only to the tasks that need it. " + e.getMessage();
        }
    }
}
