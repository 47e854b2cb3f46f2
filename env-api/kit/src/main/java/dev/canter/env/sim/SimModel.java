package dev.canter.env.sim;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Describes what a backend simulates. Looking up a name is slow, so do it at set-up. Unnamed parts are named "".
 *
 * @param timestep the seconds of one substep
 * @param nq the number of positions in a row, and {@code nv} that of velocities
 * @param bodies the bodies' names; body 0 is the world
 * @param mocapBodies the numbers of the bodies whose poses the task sets
 * @param rest the state that a reset starts from
 * @param defaults one row of each parameter that a reset can change
 * @param base the body that stands for the robot as a whole
 * @param freeRoot the free joint that carries the base, unless the robot is fixed to the world
 */
public record SimModel(
        double timestep,
        int nq,
        int nv,
        List<String> bodies,
        List<Joint> joints,
        List<Geom> geoms,
        List<String> sites,
        List<Actuator> actuators,
        List<Sensor> sensors,
        List<Integer> mocapBodies,
        Rest rest,
        Map<PhysicsParameter, List<Double>> defaults,
        Optional<Path> file,
        int base,
        Optional<Joint> freeRoot) {
    /** Takes as the base the body of the first free joint, or else that of the first joint. */
    public SimModel(
            double timestep,
            int nq,
            int nv,
            List<String> bodies,
            List<Joint> joints,
            List<Geom> geoms,
            List<String> sites,
            List<Actuator> actuators,
            List<Sensor> sensors,
            List<Integer> mocapBodies,
            Rest rest,
            Map<PhysicsParameter, List<Double>> defaults,
            Optional<Path> file) {
        this(
                timestep,
                nq,
                nv,
                bodies,
                joints,
                geoms,
                sites,
                actuators,
                sensors,
                mocapBodies,
                rest,
                defaults,
                file,
                firstFree(joints)
                        .or(() -> joints.stream().findFirst())
                        .map(Joint::body)
                        .orElse(0),
                firstFree(joints));
    }

    /** How a joint moves. */
    public enum JointType {
        FREE,
        BALL,
        SLIDE,
        HINGE
    }

    /** A joint, with the offsets of its values in QPOS and QVEL. Its limits are infinite if it has none. */
    public record Joint(String name, JointType type, int body, int qposIndex, int qvelIndex, double low, double high) {}

    /** A shape that belongs to a body. */
    public record Geom(String name, int body) {}

    /**
     * An actuator. Its control range is infinite if it has none.
     *
     * @param joint the number of the joint that it drives, or -1
     * @param kp with {@code kd}, its gains if it is a servo, and otherwise 0
     */
    public record Actuator(String name, int joint, double low, double high, double kp, double kd) {}

    /** A sensor, whose values start at {@code index} in a row of {@link Field#SENSOR_DATA}. */
    public record Sensor(String name, int index, int width) {}

    /** The default {@link Field#QPOS} and {@link Field#MOCAP}, and the model's other named poses. */
    public record Rest(List<Double> qpos, List<Double> mocap, Map<String, List<Double>> keyframes) {}

    public int body(String name) {
        return find("body", name, bodies);
    }

    public int joint(String name) {
        return find("joint", name, joints.stream().map(Joint::name).toList());
    }

    public int geom(String name) {
        return find("geom", name, geoms.stream().map(Geom::name).toList());
    }

    public int site(String name) {
        return find("site", name, sites);
    }

    public int actuator(String name) {
        return find("actuator", name, actuators.stream().map(Actuator::name).toList());
    }

    public Sensor sensor(String name) {
        return sensors.get(
                find("sensor", name, sensors.stream().map(Sensor::name).toList()));
    }

    public List<Double> keyframe(String name) {
        find("keyframe", name, rest.keyframes().keySet().stream().sorted().toList());
        return Objects.requireNonNull(rest.keyframes().get(name));
    }

    /** The same model with another base, and the free joint that carries that one. */
    public SimModel withBase(int body, Optional<Joint> root) {
        return new SimModel(
                timestep,
                nq,
                nv,
                bodies,
                joints,
                geoms,
                sites,
                actuators,
                sensors,
                mocapBodies,
                rest,
                defaults,
                file,
                body,
                root);
    }

    private static Optional<Joint> firstFree(List<Joint> joints) {
        return joints.stream().filter(joint -> joint.type() == JointType.FREE).findFirst();
    }

    private int find(String kind, String name, List<String> names) {
        int index = names.indexOf(name);
        if (index >= 0 && !name.isEmpty()) return index;
        List<String> known = names.stream().filter(other -> !other.isEmpty()).toList();
        throw new BadInputException(file.map(Path::toString).orElse("the model") + " has no " + kind + " " + name + "."
                + Suggestions.didYouMean(name, known) + " It has "
                + (known.isEmpty() ? "none" : String.join(", ", known)));
    }
}
