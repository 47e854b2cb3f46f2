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
 * Selects the parts that a term can work with. Each name or pattern must match at least one such part. The others that
 * a wildcard matches stay in the selection, so that a term's width depends only on the names.
 */
final class Selections {
    private static final String FIXED = "is moved by no joint: name a body that is";

    private Selections() {}

    /** For terms that read contacts. */
    static int[] touchingBodies(Robot robot, List<String> patterns) {
        var _ = robot.view(Field.CONTACT_FORCE);
        Collisions collisions = robot.mechanics().collisions().orElseThrow();
        List<String> names = robot.model().bodies();
        return bodies(robot, patterns, collisions::canTouch, body -> {
            int parent = robot.mechanics().parents().get(body);
            String example = parent > 0 && collisions.canTouch(parent) ? ", such as " + names.get(parent) : "";
            return "can touch nothing, for want of a geom of its own that collides: name a body that has one" + example;
        });
    }

    static int[] movingBodies(Robot robot, List<String> patterns) {
        return bodies(robot, patterns, body -> moves(robot, body), _ -> FIXED);
    }

    /** By its plain name; the empty one stands for the base. */
    static int movingBody(Robot robot, String name) {
        int body = robot.parts().body(name);
        if (!moves(robot, body)) {
            robot.reportUnfit("body " + robot.model().bodies().get(body) + " " + FIXED);
        }
        return body;
    }

    private static boolean moves(Robot robot, int body) {
        return !robot.mechanics().jointsCarrying(robot.model(), body).isEmpty();
    }

    /** The message goes on with {@code fault} of the first body that matches. */
    static int[] bodies(Robot robot, List<String> patterns, IntPredicate suits, IntFunction<String> fault) {
        List<List<String>> each = patterns.isEmpty()
                ? List.of(patterns)
                : patterns.stream().map(List::of).toList();
        for (List<String> pattern : each) {
            int[] matches = robot.parts().bodies(pattern);
            if (Arrays.stream(matches).anyMatch(suits)) continue;
            String name = pattern.isEmpty()
                    ? "the base, " + robot.model().bodies().get(matches[0]) + ","
                    : subject("body", pattern.getFirst());
            robot.reportUnfit(name + " " + fault.apply(matches[0]));
        }
        return robot.parts().bodies(patterns);
    }

    static List<SimModel.Joint> joints(
            Robot robot, List<String> patterns, Predicate<SimModel.Joint> suits, String fault) {
        require(
                robot,
                "joint",
                patterns,
                pattern -> robot.parts().joints(pattern).stream().anyMatch(suits),
                fault);
        return robot.parts().joints(patterns);
    }

    static int[] enabledActuators(Robot robot, List<String> patterns) {
        return actuators(
                robot,
                patterns,
                actuator -> robot.mechanics().actuators().get(actuator).enabled(),
                "is switched off by the model's <option>, or has a gear of 0: change that, or select others");
    }

    static int[] actuators(Robot robot, List<String> patterns, IntPredicate suits, String fault) {
        require(
                robot,
                "actuator",
                patterns,
                pattern -> Arrays.stream(robot.parts().actuators(pattern)).anyMatch(suits),
                fault);
        return robot.parts().actuators(patterns);
    }

    /** Where the sensors' values lie in {@link Field#SENSOR_DATA}. */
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
            Robot robot, String kind, List<String> patterns, Predicate<List<String>> suits, String fault) {
        for (String pattern : patterns) {
            if (!suits.test(List.of(pattern))) robot.reportUnfit(subject(kind, pattern) + " " + fault);
        }
    }

    private static String subject(String kind, String pattern) {
        boolean wildcard = pattern.contains("*") || pattern.contains("?");
        return wildcard ? "each " + kind + " that matches " + pattern : kind + " " + pattern;
    }
}
