package dev.canter.env.robot;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds parts of a model by names in which {@code *} stands for any text and {@code ?} for one character. They come in
 * the order of the patterns, and within one in the model's. A pattern that matches nothing is refused.
 */
public record Parts(SimModel model) {
    /** The world is not among them. No pattern at all stands for the base. */
    public int[] bodies(List<String> patterns) {
        if (patterns.isEmpty()) return new int[] {model.base()};
        return select("body", patterns, model.bodies(), body -> body > 0);
    }

    /** By its plain name; the empty one stands for the base. */
    public int body(String name) {
        return name.isEmpty() ? model.base() : model.body(name);
    }

    /** Only hinges and slides, which have one position each. */
    public List<SimModel.Joint> joints(List<String> patterns) {
        List<SimModel.Joint> all = model.joints();
        List<String> names = all.stream().map(SimModel.Joint::name).toList();
        return Arrays.stream(select("hinge or slide joint", patterns, names, joint -> isSimple(all.get(joint))))
                .mapToObj(all::get)
                .toList();
    }

    /** Where these joints lie in {@link Field#QPOS}. */
    public int[] jointPositions(List<String> patterns) {
        return joints(patterns).stream().mapToInt(SimModel.Joint::qposIndex).toArray();
    }

    /** Where these joints lie in {@link Field#QVEL}. */
    public int[] jointVelocities(List<String> patterns) {
        return joints(patterns).stream().mapToInt(SimModel.Joint::qvelIndex).toArray();
    }

    public int[] geoms(List<String> patterns) {
        return select(
                "geom",
                patterns,
                model.geoms().stream().map(SimModel.Geom::name).toList(),
                _ -> true);
    }

    public int[] actuators(List<String> patterns) {
        return select(
                "actuator",
                patterns,
                model.actuators().stream().map(SimModel.Actuator::name).toList(),
                _ -> true);
    }

    /** Where the values of these sensors lie in {@link Field#SENSOR_DATA}. */
    public int[] sensorValues(List<String> patterns) {
        List<SimModel.Sensor> all = model.sensors();
        return Arrays.stream(select(
                        "sensor",
                        patterns,
                        all.stream().map(SimModel.Sensor::name).toList(),
                        _ -> true))
                .mapToObj(all::get)
                .flatMapToInt(sensor -> IntStream.range(sensor.index(), sensor.index() + sensor.width()))
                .toArray();
    }

    /** The hinge or slide that an actuator drives. */
    public SimModel.Joint drivenBy(int actuator) {
        SimModel.Actuator found = model.actuators().get(actuator);
        if (found.joint() >= 0 && isSimple(model.joints().get(found.joint()))) {
            return model.joints().get(found.joint());
        }
        throw new BadInputException("actuator " + found.name() + " drives no hinge or slide joint: select the others");
    }

    public SimModel.Joint freeRoot() {
        return model.freeRoot()
                .orElseThrow(
                        () -> new BadInputException("it needs a robot with a free joint, and none carries the base, "
                                + model.bodies().get(model.base())
                                + ": remove the entry, or name a free body in env.base"));
    }

    private static boolean isSimple(SimModel.Joint joint) {
        return joint.type() == SimModel.JointType.HINGE || joint.type() == SimModel.JointType.SLIDE;
    }

    private static int[] select(String kind, List<String> patterns, List<String> names, IntPredicate eligible) {
        int[] candidates = IntStream.range(0, names.size()).filter(eligible).toArray();
        if (patterns.isEmpty()) throw new BadInputException("it selects no " + kind + ": give names, or '*' for all");
        var found = new LinkedHashSet<Integer>();
        for (String pattern : patterns) {
            Predicate<String> matches = Pattern.compile(
                            Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"))
                    .asMatchPredicate();
            List<Integer> matching = Arrays.stream(candidates)
                    .filter(i -> matches.test(names.get(i)))
                    .boxed()
                    .toList();
            if (matching.isEmpty()) {
                List<String> known = Arrays.stream(candidates)
                        .mapToObj(names::get)
                        .filter(name -> !name.isEmpty())
                        .toList();
                throw new BadInputException("no " + kind + " matches " + pattern + "."
                        + Suggestions.didYouMean(pattern, known) + " The model has "
                        + (known.isEmpty() ? "none with a name" : String.join(", ", known)));
            }
            found.addAll(matching);
        }
        return found.stream().mapToInt(Integer::intValue).toArray();
    }
}
