package dev.canter.backends.robot;

import dev.canter.backends.BuiltInFactory;
import dev.canter.backends.arm.PlanarArm;
import dev.canter.backends.mujoco.Mujoco;
import dev.canter.backends.mujoco.internal.ModelFiles;
import dev.canter.common.BadInputException;
import dev.canter.env.Shard;
import dev.canter.env.VectorEnv;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Provides {@code robot}: opens the model, chooses its base body, and creates a {@link RobotEnv}. */
public final class RobotFactory extends BuiltInFactory<RobotSettings> {
    private static final double ARM_TIMESTEP = 0.01;

    public RobotFactory() {
        super("robot", "Your own MJCF model, with a task made of named terms.", RobotSettings.class);
    }

    @Override
    public VectorEnv create(RobotSettings settings, Shard shard) {
        RobotPhysics physics = physics(settings);
        int workers = shard.options().workers(settings.simThreads());
        SimBackend backend =
                physics.backend(base(settings, physics), settings.allowUnfitTerms(), shard.rows(), workers);
        return SimEnv.build(backend, built -> new RobotEnv(settings, shard, physics, built));
    }

    @Override
    public List<Path> modelFiles(RobotSettings settings) {
        return settings.model().startsWith("builtin:") ? List.of() : ModelFiles.of(file(settings.model()));
    }

    private static RobotPhysics physics(RobotSettings settings) {
        String model = settings.model();
        String keyframe = settings.keyframe();
        double timestep = Math.max(0, settings.simDt());
        return switch (model) {
            case "builtin:arm" ->
                RobotPhysics.of(new PlanarArm(timestep > 0 ? timestep : ARM_TIMESTEP, false), keyframe);
            case "builtin:quadruped" ->
                RobotPhysics.of(Mujoco.engine(model, resource("quadruped.xml"), timestep), keyframe);
            default -> RobotPhysics.of(Mujoco.engine(file(model), timestep), keyframe);
        };
    }

    /** The body that {@code env.base} names, or else the first moving body of the tree that the first action drives. */
    private static int base(RobotSettings settings, RobotPhysics physics) {
        SimModel model = physics.engine().model();
        if (!settings.base().isEmpty()) return model.body(settings.base());
        List<Integer> roots = physics.mechanics().actuators().stream()
                .map(actuator -> physics.jointsCarrying(actuator.body()).stream()
                        .findFirst()
                        .map(SimModel.Joint::body)
                        .orElse(model.base()))
                .toList();
        if (roots.isEmpty()) return model.base();
        return roots.get(Set.copyOf(roots).size() == 1 ? 0 : firstDrivenActuator(settings));
    }

    /** An action term knows its actuators only once it is built, so this builds the actions on a throwaway backend. */
    private static int firstDrivenActuator(RobotSettings settings) {
        RobotPhysics physics = physics(settings);
        try (SimBackend backend = SimBackend.of(physics.engine(), 1, 1)) {
            return new ActionManager(new RobotContext(physics, backend, settings), settings.actions()).firstActuator();
        }
    }

    private static Path file(String model) {
        if (!model.startsWith("builtin:") && !model.isBlank() && model.indexOf(0) < 0) return Path.of(model);
        throw new BadInputException(
                "env.model = \"" + model + "\", but it must be an MJCF file, builtin:quadruped or builtin:arm");
    }

    private static String resource(String name) {
        try (InputStream in = RobotFactory.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
