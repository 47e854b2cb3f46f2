package dev.canter.backends.gym;

import dev.canter.backends.mujoco.ModelFiles;
import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.MujocoEngine;
import dev.canter.backends.mujoco.setup.MujocoSetup;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.config.Setting;
import dev.canter.env.EnvFactory;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/** Provides one of the tasks. Nothing of MuJoCo is touched until an environment is built. */
public abstract class GymFactory implements EnvFactory<GymFactory.Parameters> {
    private static final String INSTALLED = "auto";

    private final Definition definition;
    private final BiFunction<GymSetup, Integer, Task> task;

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
     * The facts of a task.
     *
     * @param rootVelocities how many of a model's first velocities the task takes for those of the root
     */
    record Definition(String id, String description, String model, int substeps, int rootVelocities, Start start) {}

    GymFactory(Definition definition, BiFunction<GymSetup, Integer, Task> task) {
        this.definition = definition;
        this.task = task;
    }

    @Override
    public final String name() {
        return definition.id;
    }

    @Override
    public final String description() {
        return definition.description + " Needs MuJoCo.";
    }

    /** Physics never waits, so it is best run by the compute threads themselves. */
    @Override
    public final boolean isFast() {
        return true;
    }

    @Override
    public final Class<Parameters> parameterType() {
        return Parameters.class;
    }

    @Override
    public final VectorEnv create(Parameters parameters, Shard shard) {
        Path file = parameters.model.equals(INSTALLED) ? installedModel() : Path.of(parameters.model);
        MujocoEngine engine = Mujoco.engine(file, 0);
        requireFit(file, engine.model());
        return SimEnv.build(
                SimBackend.of(engine, shard.rows(), shard.options().workers(parameters.simThreads)),
                backend -> new GymEnv(
                        definition, task.apply(new GymSetup(engine, backend), definition.substeps), backend, shard));
    }

    @Override
    public final List<Path> modelFiles(Parameters parameters) {
        return parameters.model.equals(INSTALLED) ? List.of() : ModelFiles.of(Path.of(parameters.model));
    }

    private Path installedModel() {
        Mujoco.load();
        Path file = MujocoSetup.inCache().models().resolve(definition.model);
        if (Files.exists(file)) return file;
        throw new BadInputException("the model of " + name() + " is not installed: there is no file " + file
                + ". Run `canter setup mujoco`, or point env.model at Gymnasium's " + definition.model);
    }

    private void requireFit(Path file, SimModel model) {
        if (model.nv() >= definition.rootVelocities && !model.actuators().isEmpty()) return;
        throw new BadInputException(name() + " needs a model with actuators and at least " + definition.rootVelocities
                + " degrees of freedom, but " + file + " has "
                + model.actuators().size() + " and " + model.nv()
                + "; point env.model at one that is built like Gymnasium's " + definition.model);
    }
}
