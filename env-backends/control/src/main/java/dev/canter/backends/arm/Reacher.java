package dev.canter.backends.arm;

import dev.canter.backends.BuiltInFactory;
import dev.canter.common.validation.Problems;
import dev.canter.config.Setting;
import dev.canter.env.Shard;
import dev.canter.env.Step;
import dev.canter.env.VectorEnv;
import dev.canter.env.math.Trig;
import dev.canter.env.scene.Camera;
import dev.canter.env.scene.Point;
import dev.canter.env.scene.Visible;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.ResetBatch;
import dev.canter.env.sim.SimBackend;
import dev.canter.env.sim.SimClock;
import dev.canter.env.sim.SimDrawing;
import dev.canter.env.sim.SimEnv;
import dev.canter.env.sim.SimModel;
import dev.canter.env.space.ActionSpace;
import dev.canter.env.space.Actions;
import dev.canter.env.space.EnvSpec;
import dev.canter.env.space.Group;
import dev.canter.env.space.ObservationSpace;
import dev.canter.env.space.Observations;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The task of moving the tip of a {@link PlanarArm} to a random target and holding it there. */
public final class Reacher extends SimEnv {
    /** The {@code env.*} settings of this task. */
    public record Parameters(
            @Setting(value = "0.01", doc = "The seconds of one substep of physics.")
            double simDt,

            @Setting(value = "0.02", doc = "The seconds of one step; a whole multiple of env.sim_dt.")
            double ctrlDt,

            @Setting(value = "2", doc = "The time limit of an episode.")
            double maxEpisodeSeconds,

            @Setting(value = "false", fixed = true, doc = "Makes an action a joint's goal, and not its torque.")
            boolean servos,

            @Setting(value = "0", doc = "The most kilograms that the tip carries; each episode draws its own load.")
            double maxPayload,

            @Setting(value = "1", doc = "The threads that step each shard's physics; -1 is one for each CPU.")
            int simThreads,

            @Setting(
                    value = "false",
                    doc = "Steps each shard's physics on a thread of its own, with completion tokens.")
            boolean asynchronous) {
        public Parameters {
            new Problems()
                    .collect(() -> {
                        SimClock.substeps(simDt, ctrlDt);
                        SimClock.episodeSteps(maxEpisodeSeconds, ctrlDt);
                    })
                    .notNegative("env.max_payload", maxPayload)
                    .positiveOrUnset("env.sim_threads", simThreads, "for one for each CPU")
                    .throwIfAny();
        }

        EnvSpec spec() {
            return EnvSpec.of(
                            ObservationSpace.of(Group.floats("obs", OBSERVATION_WIDTH)),
                            ActionSpace.continuous(2, -1, 1))
                    .withTimeLimit(SimClock.episodeSteps(maxEpisodeSeconds, ctrlDt))
                    .withMetrics("distance", "success");
        }
    }

    /** Provides {@code reacher}. */
    public static final class Factory extends BuiltInFactory<Parameters> {
        public Factory() {
            super("reacher", "A planar arm that reaches for a target, on pure-Java physics.", Parameters.class);
        }

        @Override
        public EnvSpec spec(Parameters parameters) {
            return parameters.spec();
        }

        @Override
        public VectorEnv create(Parameters parameters, Shard shard) {
            var arm = new PlanarArm(parameters.simDt, parameters.servos);
            SimBackend backend =
                    SimBackend.of(arm, shard.rows(), shard.options().workers(parameters.simThreads));
            return SimEnv.build(
                    parameters.asynchronous ? SimBackend.asynchronous(backend) : backend,
                    built -> new Reacher(parameters, shard, built));
        }
    }

    private static final int OBSERVATION_WIDTH = 10;
    private static final double NEAREST_TARGET = 0.25;
    private static final double FARTHEST_TARGET = 0.85;
    private static final double SUCCESS_DISTANCE = 0.05;
    private static final double EFFORT_COST = 0.02;

    private final Parameters parameters;
    private final double[] qpos;
    private final double[] qvel;
    private final double[] sensors;
    private final double[] mocap;
    private final double[] efforts;
    private final int[] oneRow = new int[1];
    private final double[] target = {0, 0, ArmModel.HEIGHT, 1, 0, 0, 0};
    private final int distanceTerm = log().mean("reward/distance");
    private final int effortTerm = log().mean("reward/effort");

    private Reacher(Parameters parameters, Shard shard, SimBackend backend) {
        super(parameters.spec(), shard, backend, SimClock.substeps(parameters.simDt, parameters.ctrlDt));
        this.parameters = parameters;
        qpos = backend.view(Field.QPOS);
        qvel = backend.view(Field.QVEL);
        sensors = backend.view(Field.SENSOR_DATA);
        mocap = backend.view(Field.MOCAP);
        efforts = new double[shard.rows()];
    }

    @Override
    public Optional<Visible> visible(int row) {
        return Optional.of(new SimDrawing(this, row) {
            @Override
            public Camera camera() {
                return Camera.DEFAULT.orbit(2.3, -40, 90).lookingAt(Point.ORIGIN);
            }

            @Override
            public double spacing() {
                return 2.1;
            }
        });
    }

    @Override
    protected void control(Actions actions, double[] controls) {
        List<SimModel.Actuator> actuators = backend().model().actuators();
        Arrays.fill(efforts, 0);
        for (int i = 0; i < controls.length; i++) {
            double action = Math.clamp(actions.continuous()[i], -1, 1);
            controls[i] = action * actuators.get(i % 2).high();
            efforts[i / 2] += action * action;
        }
    }

    @Override
    protected void judge(int row) {
        // The second sensor, tip_to_target, is the last three of a row's six values.
        double x = sensors[6 * row + 3];
        double y = sensors[6 * row + 4];
        double distance = Math.sqrt(x * x + y * y);
        double effort = EFFORT_COST * efforts[row];
        log().add(distanceTerm, -distance);
        log().add(effortTerm, -effort);
        Step step = result(row);
        step.reward(-distance - effort);
        step.metric("distance", distance);
        step.metric("success", distance < SUCCESS_DISTANCE ? 1 : 0);
    }

    @Override
    protected void begin(int row, ResetBatch batch, int entry) {
        RandomGenerator random = episode(row).random();
        batch.qpos()[2 * entry] = random.nextDouble(-Math.PI, Math.PI);
        batch.qpos()[2 * entry + 1] = random.nextDouble(-2, 2);
        if (parameters.maxPayload == 0) return;
        batch.randomize(entry, PhysicsParameter.BODY_MASS)[entry * ArmModel.BODIES + ArmModel.TIP] +=
                parameters.maxPayload * random.nextDouble();
    }

    @Override
    protected void afterReset(int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            RandomGenerator random = episode(rows[i]).random();
            double bearing = random.nextDouble(-Math.PI, Math.PI);
            double range = random.nextDouble(NEAREST_TARGET, FARTHEST_TARGET);
            target[0] = range * Trig.cos(bearing);
            target[1] = range * Trig.sin(bearing);
            oneRow[0] = rows[i];
            backend().setMocap(ArmModel.TARGET, oneRow, target);
        }
    }

    /**
     * Writes the joints' angles and velocities, the target, and the vector from the tip to the target. The last two are
     * in the upper arm's frame, in which the task looks the same at every shoulder angle.
     */
    @Override
    protected void observe(int row, boolean first, Observations out) {
        float[] values = out.floats(0);
        int at = row * OBSERVATION_WIDTH;
        double cos = Trig.cos(qpos[2 * row]);
        double sin = Trig.sin(qpos[2 * row]);
        values[at] = (float) cos;
        values[at + 1] = (float) sin;
        values[at + 2] = (float) Trig.cos(qpos[2 * row + 1]);
        values[at + 3] = (float) Trig.sin(qpos[2 * row + 1]);
        values[at + 4] = (float) qvel[2 * row];
        values[at + 5] = (float) qvel[2 * row + 1];
        values[at + 6] = (float) (cos * mocap[7 * row] + sin * mocap[7 * row + 1]);
        values[at + 7] = (float) (cos * mocap[7 * row + 1] - sin * mocap[7 * row]);
        values[at + 8] = (float) (cos * sensors[6 * row + 3] + sin * sensors[6 * row + 4]);
        values[at + 9] = (float) (cos * sensors[6 * row + 4] - sin * sensors[6 * row + 3]);
    }
}
