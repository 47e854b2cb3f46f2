package dev.canter.apps;

import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import dev.canter.gpu.cuda.CudaSetup;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "setup",
        description = "Fetches an optional simulator or library from conda-forge into the user's cache.",
        footer = {"", "Example: canter setup mujoco"})
final class SetupCommand implements Runnable {
    @Parameters(
            index = "0",
            paramLabel = "cuda|mujoco",
            description = {
                "cuda: NVRTC, cuBLAS and cuDNN, unless they are found on this machine.",
                "mujoco: MuJoCo, and the models of Gymnasium's tasks."
            })
    private String product = "";

    @Override
    public void run() {
        Consumer<String> progress = note -> System.err.println("canter: " + note);
        switch (product) {
            case "cuda" -> CudaSetup.install(progress, StandardOutput.results()::println);
            case "mujoco" -> installMujoco(progress);
            default ->
                throw new BadInputException("there is nothing called " + product + " to set up. Known: cuda, mujoco");
        }
    }

    private static void installMujoco(Consumer<String> progress) {
        MujocoSetup setup = MujocoSetup.inCache();
        setup.install(progress);
        StandardOutput.results().println("MuJoCo " + Mujoco.VERSION + " is ready: " + Mujoco.load());
        StandardOutput.results().println("The models are in " + setup.models());
    }
}
