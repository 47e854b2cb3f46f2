package dev.canter.backends.gym;

import dev.canter.backends.mujoco.Quantity;
import dev.canter.env.sim.PhysicsParameter;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The factories of Gymnasium's tasks. Each defines a task's observation, rewards and termination. The positions of a
 * planar robot start with x, z and pitch, and those of a robot on a free joint with x, y and z.
 */
public final class GymTasks {
    private GymTasks() {}

    /** A pole on a cart. Its positions are that of the cart and the angle of the pole. */
    public static final class InvertedPendulum extends GymFactory {
        public InvertedPendulum() {
            super(
                    "InvertedPendulum-v5",
                    "Balance a pole on a cart with a continuous force.",
                    new ModelSpec("inverted_pendulum.xml", 2, 2),
                    ResetNoise.uniform(0.01));
        }

        @Override
        void define(GymTask task) {
            task.observe(task.positions, task.velocities);
            task.rewardSurvival(1, row -> Math.abs(task.positions.get(row, 1)) <= 0.2);
        }
    }

    /** A planar robot with two legs. Only the time limit ends its episodes. */
    public static final class HalfCheetah extends GymFactory {
        public HalfCheetah() {
            super(
                    "HalfCheetah-v5",
                    "Run on two legs in a plane.",
                    new ModelSpec("half_cheetah.xml", 5, 3),
                    ResetNoise.withNormalVelocities(0.1));
        }

        @Override
        void define(GymTask task) {
            task.observe(task.positions.from(1), task.velocities);
            task.rewardForward(1, row -> task.positions.get(row, 0));
            task.penalizeControl(0.1);
        }
    }

    /** A planar robot with one leg. */
    public static final class Hopper extends GymFactory {
        public Hopper() {
            super(
                    "Hopper-v5",
                    "Hop on one leg without falling.",
                    new ModelSpec("hopper.xml", 4, 3),
                    ResetNoise.uniform(0.005));
        }

        @Override
        void define(GymTask task) {
            StateView angles = task.positions.from(2);
            task.observe(task.positions.from(1), task.velocities.clipped(10));
            task.rewardForward(1, row -> task.positions.get(row, 0));
            task.penalizeControl(1e-3);
            task.rewardSurvival(
                    1,
                    row -> task.positions.get(row, 1) > 0.7
                            && Math.abs(task.positions.get(row, 2)) < 0.2
                            && angles.allSmallerThan(row, 100)
                            && task.velocities.allSmallerThan(row, 100));
        }
    }

    /** A planar robot with two legs and an upright torso. */
    public static final class Walker extends GymFactory {
        public Walker() {
            super(
                    "Walker2d-v5",
                    "Walk upright in a plane without falling.",
                    new ModelSpec("walker2d_v5.xml", 4, 3),
                    ResetNoise.uniform(0.005));
        }

        @Override
        void define(GymTask task) {
            task.observe(task.positions.from(1), task.velocities.clipped(10));
            task.rewardForward(1, row -> task.positions.get(row, 0));
            task.penalizeControl(1e-3);
            task.rewardSurvival(1, row -> {
                double height = task.positions.get(row, 1);
                return height > 0.8 && height < 2 && Math.abs(task.positions.get(row, 2)) < 1;
            });
        }
    }

    /** Three links in a viscous fluid. Its positions start with x, y and heading. */
    public static final class Swimmer extends GymFactory {
        public Swimmer() {
            super(
                    "Swimmer-v5",
                    "Swim with three links through a thick fluid.",
                    new ModelSpec("swimmer.xml", 4, 3),
                    ResetNoise.uniform(0.1));
        }

        @Override
        void define(GymTask task) {
            task.observe(task.positions.from(2), task.velocities);
            task.rewardForward(1, row -> task.positions.get(row, 0));
            task.penalizeControl(1e-4);
        }
    }

    /** Four legs on a free torso, which is the first body after the world. */
    public static final class Ant extends GymFactory {
        public Ant() {
            super("Ant-v5", "Run on four legs.", new ModelSpec("ant.xml", 5, 6), ResetNoise.withNormalVelocities(0.1));
        }

        @Override
        void define(GymTask task) {
            StateView torso = task.view(Quantity.BODY_POSITION).from(3);
            StateView contacts = task.view(Quantity.EXTERNAL_FORCE).clipped(1);
            task.observe(task.positions.from(2), task.velocities, contacts.from(6));
            task.rewardForward(1, row -> torso.get(row, 0));
            task.penalizeControl(0.5);
            task.reward("reward_contact", row -> -5e-4 * contacts.sumOfSquares(row));
            task.rewardSurvival(1, row -> task.positions.get(row, 2) >= 0.2 && task.positions.get(row, 2) <= 1);
        }
    }

    /** Arms and legs on a free torso. Its observation leaves out the world body and the forces on the root joint. */
    public static final class Humanoid extends GymFactory {
        public Humanoid() {
            super(
                    "Humanoid-v5",
                    "Walk with 17 joints without falling.",
                    new ModelSpec("humanoid.xml", 5, 6),
                    ResetNoise.uniform(0.01));
        }

        @Override
        void define(GymTask task) {
            StateView contacts = task.view(Quantity.EXTERNAL_FORCE);
            task.observe(
                    task.positions.from(2),
                    task.velocities,
                    task.view(Quantity.BODY_INERTIA).from(10),
                    task.view(Quantity.BODY_VELOCITY).from(6),
                    task.view(Quantity.JOINT_ACTUATION).from(6),
                    contacts.from(6));
            task.rewardForward(1.25, centerOfMassX(task));
            task.penalizeControl(0.1);
            task.reward("reward_contact", row -> -Math.min(5e-7 * contacts.sumOfSquares(row), 10));
            task.rewardSurvival(5, row -> task.positions.get(row, 2) > 1 && task.positions.get(row, 2) < 2);
        }

        private static IntToDoubleFunction centerOfMassX(GymTask task) {
            StateView centers = task.view(Quantity.BODY_CENTER);
            double[] masses = task.backend.parameter(PhysicsParameter.BODY_MASS, 0);
            double totalMass = Arrays.stream(masses).sum();
            return row -> {
                double moment = 0;
                for (int body = 0; body < masses.length; body++) moment += masses[body] * centers.get(row, 3 * body);
                return moment / totalMass;
            };
        }
    }
}
