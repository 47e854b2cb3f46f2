package dev.canter.env.sim;

import dev.canter.env.scene.Color;
import dev.canter.env.scene.Geometry;
import dev.canter.env.scene.Pose;
import dev.canter.env.scene.Solid;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A free body of 1 kg, pushed along x by its one control, beside a mocap body. Tests can make it fail. */
public class PuckEngine implements SimEngine {
    public static final int BODY = 1;
    public static final int MARKER = 2;
    public static final double DT = 0.125;

    public IntConsumer onReset = row -> {};
    public IntConsumer onStep = row -> {};
    public Optional<Path> file = Optional.empty();
    public int closings;
    private @Nullable SimData data;

    @Override
    public String type() {
        return "puck";
    }

    @Override
    public SimModel model() {
        double free = Double.POSITIVE_INFINITY;
        return new SimModel(
                DT,
                7,
                6,
                List.of("world", "puck", "marker"),
                List.of(new SimModel.Joint("root", SimModel.JointType.FREE, BODY, 0, 0, -free, free)),
                List.of(),
                List.of(),
                List.of(new SimModel.Actuator("push", 0, -free, free, 0, 0)),
                List.of(),
                List.of(MARKER),
                new SimModel.Rest(
                        List.of(0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0),
                        List.of(0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0),
                        Map.of()),
                Map.of(PhysicsParameter.BODY_MASS, List.of(0.0, 1.0, 0.0)),
                file);
    }

    @Override
    public Capabilities capabilities() {
        return new Capabilities(
                EnumSet.complementOf(EnumSet.of(Capability.COMPLETION_TOKENS, Capability.TRACKED_BODIES)),
                Set.of(Field.QPOS, Field.QVEL, Field.TIME, Field.MOCAP),
                Set.of(PhysicsParameter.BODY_MASS));
    }

    public SimData data() {
        return Objects.requireNonNull(data);
    }

    @Override
    public void start(SimData shared, int workers) {
        data = shared;
    }

    @Override
    public void reset(int row, int worker) {
        onReset.accept(row);
    }

    @Override
    public void step(int row, int substeps, int worker) {
        double[] masses = data().parameter(PhysicsParameter.BODY_MASS);
        double[] wrenches = data().bodyWrenches();
        double[] qvel = data().field(Field.QVEL);
        double force = data().field(Field.CTRL)[row] + (wrenches.length == 0 ? 0 : wrenches[6 * (3 * row + BODY)]);
        for (int substep = 0; substep < substeps; substep++) {
            qvel[6 * row] += DT * force / (masses.length == 0 ? 1 : masses[3 * row + BODY]);
            for (int axis = 0; axis < 3; axis++) data().field(Field.QPOS)[7 * row + axis] += DT * qvel[6 * row + axis];
            data().field(Field.TIME)[row] += DT;
        }
        if (Math.abs(qvel[6 * row]) > 1e6) data().diverge(row, "the puck flew off");
        onStep.accept(row);
    }

    @Override
    public void refresh(int row, int worker) {}

    @Override
    public List<Solid> solids(int row) {
        return List.of(new Solid(
                new Geometry.Sphere(1), Pose.at(data().field(Field.QPOS)[7 * row], 0, 0), new Color(1, 0, 0)));
    }

    @Override
    public void close() {
        closings++;
    }
}
