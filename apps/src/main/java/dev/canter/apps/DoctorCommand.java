package dev.canter.apps;

import dev.canter.backends.mujoco.Mujoco;
import dev.canter.common.BadInputException;
import dev.canter.policy.kernel.Kernels;
import dev.canter.trainer.Training;
import dev.canter.trainer.run.Installation;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Shows what this machine offers, and tries a short run.",
        footer = {"", "Example: canter doctor"})
final class DoctorCommand implements Runnable {
    @Override
    public void run() {
        Runtime runtime = Runtime.getRuntime();
        StandardOutput.results()
                .println(new TextTable()
                        .add("Canter", Installation.version())
                        .add("Java", Runtime.version() + " in " + System.getProperty("java.home"))
                        .add("Processor", Installation.cpu() + ", " + runtime.availableProcessors() + " usable cores")
                        .add("Kernels", Kernels.best().description())
                        .add("Heap", runtime.maxMemory() / 1_000_000 + " MB at most")
                        .add("MuJoCo", mujoco()));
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
