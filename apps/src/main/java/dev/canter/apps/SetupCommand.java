package dev.canter.apps;

import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "setup",
        description = "Fetches an optional simulator from conda-forge into the user's cache.",
        footer = {"", "Example: canter setup mujoco"})
final class SetupCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "mujoco", description = "MuJoCo, and the models of Gymnasium's tasks.")
    private String simulator = "";

    @Override
    public void run() {
        if (!simulator.equals("mujoco")) {
            throw new BadInputException("there is nothing called " + simulator + " to set up. Known: mujoco");
        }
        MujocoSetup setup = MujocoSetup.inCache();
        setup.install(note -> System.err.println("canter: " + note));
        StandardOutput.results().println("MuJoCo " + Mujoco.VERSION + " is ready: " + Mujoco.load());
        StandardOutput.results().println("The models are in " + setup.models());
    }
}
