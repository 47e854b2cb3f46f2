package dev.canter.backends.robot.terms;

import dev.canter.env.robot.Collisions;
import dev.canter.env.robot.Robot;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Selects the parts of a model that a term names, and reports the term as unfit unless each name or pattern matches at
 * least one part that the term can work with. The other parts that a wildcard matches stay in the selection, so that a
 * term's width depends only on the names. A {@code problem} is the end of the message, which begins with the part.
 */
final class Selections {
    /** The default of a selection of joints, geoms, actuators or sensors. */
    static final String ALL = "['*']";

    private static final String CANNOT_MOVE = "is moved by no joint: name a body that is";

    private Selections() {}

    /** Selects bodies for a term that reads their contacts. */
    static int[] touchingBodies(Robot robot, List<String> patterns) {
        var _ = robot.view(Field.CONTACT_FORCE); // throws if the backend has no contacts
        Collisions collisions = robot.mechanics().collisions().orElseThrow();
        List<String> names = robot.model().bodies();
        requireBodies(robot, patterns, collisions::canTouch, body -> {
            int parent = robot.mechanics().parents().get(body);
            String example = parent > 0 && collisions.canTouch(parent) ? ", such as " + names.get(parent) : "";
            return "can touch nothing, for want of a geom of its own that collides: name a body that has one" + example;
        });
        return robot.parts().bodies(patterns);
    }

    static int[] movingBodies(Robot robot, List<String> patterns) {
        requireBodies(robot, patterns, body -> moves(robot, body), _ -> CANNOT_MOVE);
        return robot.parts().bodies(patterns);
    }

    /** Selects one body by its exact name. The empty name is the base. */
    static int movingBody(Robot robot, String name) {
        int body = robot.parts().body(name);
        String subject = "body " + robot.model().bodies().get(body);
        if (!moves(robot, body)) robot.reportUnfit(subject + " " + CANNOT_MOVE);
        return body;
    }

    static boolean moves(Robot robot, int body) {
        return !robot.mechanics().jointsCarrying(robot.model(), body).isEmpty();
    }

    /** {@code problem} is given the first body that the pattern matches. An empty list of patterns is the base. */
    static void requireBodies(Robot robot, List<String> patterns, IntPredicate fits, IntFunction<String> problem) {
        List<List<String>> each = patterns.isEmpty()
                ? List.of(patterns)
                : patterns.stream().map(List::of).toList();
        for (List<String> pattern : each) {
            int[] matches = robot.parts().bodies(pattern);
            if (Arrays.stream(matches).anyMatch(fits)) continue;
            String name = pattern.isEmpty()
                    ? "the base, " + robot.model().bodies().get(matches[0]) + ","
                    : subject("body", pattern.getFirst());
            robot.reportUnfit(name + " " + problem.apply(matches[0]));
        }
    }

    static void requireJoints(Robot robot, List<String> patterns, Predicate<SimModel.Joint> fits, String problem) {
        Predicate<List<String>> anyFits =
                pattern -> robot.parts().joints(pattern).stream().anyMatch(fits);
        require(robot, "joint", patterns, anyFits, problem);
    }

    static int[] enabledActuators(Robot robot, List<String> patterns) {
        return actuators(
                robot,
                patterns,
                actuator -> robot.mechanics().actuators().get(actuator).enabled(),
                "is switched off by the model's <option>, or has a gear of 0: change that, or select others");
    }

    static int[] actuators(Robot robot, List<String> patterns, IntPredicate fits, String problem) {
        Predicate<List<String>> anyFits =
                pattern -> Arrays.stream(robot.parts().actuators(pattern)).anyMatch(fits);
        require(robot, "actuator", patterns, anyFits, problem);
        return robot.parts().actuators(patterns);
    }

    /** The columns of the sensors' values in {@link Field#SENSOR_DATA}. */
    static int[] sensorValues(Robot robot, List<String> patterns) {
        Set<Integer> empty = robot.mechanics().emptySensors().stream()
                .map(robot.model().sensors()::get)
                .flatMap(sensor -> IntStream.range(sensor.index(), sensor.index() + sensor.width())
                        .boxed())
                .collect(Collectors.toSet());
        require(
                robot,
                "sensor",
                patterns,
                pattern ->
                        Arrays.stream(robot.parts().sensorValues(pattern)).anyMatch(column -> !empty.contains(column)),
                "would always read 0, as a <user> sensor or because the model's <flag> switches sensors off:"
                        + " change that, or select others");
        return robot.parts().sensorValues(patterns);
    }

    private static void require(
            Robot robot, String kind, List<String> patterns, Predicate<List<String>> fits, String problem) {
        for (String pattern : patterns) {
            if (!fits.test(List.of(pattern))) robot.reportUnfit(subject(kind, pattern) + " " + problem);
        }
    }

    private static String subject(String kind, String pattern) {
        boolean wildcard = pattern.contains("*") || pattern.contains("?");
        return wildcard ? "each " + kind + " that matches " + pattern : kind + " " + pattern;
    }
}
