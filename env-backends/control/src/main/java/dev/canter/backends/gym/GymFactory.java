package dev.canter.backends.gym;

import dev.canter.backends.BuiltInFactory;
import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.MujocoEngine;
import dev.canter.backends.mujoco.internal.ModelFiles;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Provides one of the {@link GymTasks}. MuJoCo is not loaded until an environment is created. */
public abstract class GymFactory extends BuiltInFactory<GymFactory.Parameters> {
    private static final String INSTALLED = "auto";

    /** The {@code env.*} settings of these environments. */
    public record Parameters(
            @Setting(value = INSTALLED, fixed = true, doc = "An MJCF file; auto is Gymnasium's model for the task.")
            String model,

            @Setting(value = "1", doc = "The threads that step each shard's physics; -1 is one for each CPU.")
            int simThreads) {
        public Parameters {
            new Problems()
                    .positiveOrUnset("env.sim_threads", simThreads, "for one for each CPU")
                    .throwIfAny();
        }
    }

    /**
     * Gymnasium's model for a task.
     *
     * @param substeps the physics steps in one step of the task, which Gymnasium calls {@code frame_skip}
     * @param rootDofs the degrees of freedom that the task reads by index, which any other model must have too
     */
    record ModelSpec(String file, int substeps, int rootDofs) {}

    private final ModelSpec model;
    private final ResetNoise resetNoise;

    GymFactory(String name, String description, ModelSpec model, ResetNoise resetNoise) {
        super(name, description + " Needs MuJoCo.", Parameters.class);
        this.model = model;
        this.resetNoise = resetNoise;
    }

    /** Gives an empty task its observation, rewards and termination. It is called once for each shard. */
    abstract void define(GymTask task);

    @Override
    public final VectorEnv create(Parameters parameters, Shard shard) {
        Path file = parameters.model.equals(INSTALLED) ? installedModel() : Path.of(parameters.model);
        MujocoEngine engine = Mujoco.engine(file, 0);
        requireCompatible(file, engine.model());
        int workers = shard.options().workers(parameters.simThreads);
        return SimEnv.build(SimBackend.of(engine, shard.rows(), workers), backend -> {
            var task = new GymTask(engine, backend, model.substeps);
            define(task);
            return new GymEnv(name(), task, resetNoise, shard);
        });
    }

    @Override
    public final List<Path> modelFiles(Parameters parameters) {
        return parameters.model.equals(INSTALLED) ? List.of() : ModelFiles.of(Path.of(parameters.model));
    }

    private Path installedModel() {
        Mujoco.load(); // if MuJoCo itself is missing, report that and not the model
        Path file = MujocoSetup.inCache().models().resolve(model.file);
        if (Files.exists(file)) return file;
        throw new BadInputException("the model of " + name() + " is not installed: there is no file " + file
                + ". Run `canter setup mujoco`, or point env.model at Gymnasium's " + model.file);
    }

    private void requireCompatible(Path file, SimModel loaded) {
        int actuators = loaded.actuators().size();
        if (loaded.nv() >= model.rootDofs && actuators > 0) return;
        throw new BadInputException(name() + " needs a model with actuators and at least " + model.rootDofs
                + " degrees of freedom, but " + file + " has " + actuators + " and " + loaded.nv()
                + "; point env.model at one that is built like Gymnasium's " + model.file);
    }
}
