package dev.canter.env.robot;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import dev.canter.env.sim.Field;
import dev.canter.env.sim.SimModel;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds parts of a model by name patterns, in which {@code *} matches any text and {@code ?} one character. Results are
 * in the order of the patterns, and for one pattern in the model's order. A pattern that matches nothing is refused.
 */
public record Parts(SimModel model) {
    /** The matching bodies, never including the world. An empty list selects the base. */
    public int[] bodies(List<String> patterns) {
        if (patterns.isEmpty()) return new int[] {model.base()};
        return selectAmong("body", patterns, model.bodies(), body -> body > 0);
    }

    /** The body with exactly this name. The empty name selects the base. */
    public int body(String name) {
        return name.isEmpty() ? model.base() : model.body(name);
    }

    /** The matching hinge and slide joints, which have one position each. */
    public List<SimModel.Joint> joints(List<String> patterns) {
        List<SimModel.Joint> all = model.joints();
        List<String> names = all.stream().map(SimModel.Joint::name).toList();
        return Arrays.stream(
                        selectAmong("hinge or slide joint", patterns, names, joint -> isHingeOrSlide(all.get(joint))))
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
        return select("geom", patterns, model.geoms(), SimModel.Geom::name);
    }

    public int[] actuators(List<String> patterns) {
        return select("actuator", patterns, model.actuators(), SimModel.Actuator::name);
    }

    /** Where the values of these sensors lie in {@link Field#SENSOR_DATA}. */
    public int[] sensorValues(List<String> patterns) {
        return Arrays.stream(select("sensor", patterns, model.sensors(), SimModel.Sensor::name))
                .mapToObj(model.sensors()::get)
                .flatMapToInt(sensor -> IntStream.range(sensor.index(), sensor.index() + sensor.width()))
                .toArray();
    }

    /** The hinge or slide that an actuator drives. */
    public SimModel.Joint drivenBy(int actuator) {
        SimModel.Actuator found = model.actuators().get(actuator);
        if (found.joint() >= 0 && isHingeOrSlide(model.joints().get(found.joint()))) {
            return model.joints().get(found.joint());
        }
        throw new BadInputException("actuator " + found.name() + " drives no hinge or slide joint: select the others");
    }

    public SimModel.Joint freeRoot() {
        if (model.freeRoot().isPresent()) return model.freeRoot().get();
        throw new BadInputException("it needs a robot with a free joint, and none carries the base, "
                + model.bodies().get(model.base()) + ": remove the entry, or name a free body in env.base");
    }

    private static boolean isHingeOrSlide(SimModel.Joint joint) {
        return joint.type() == SimModel.JointType.HINGE || joint.type() == SimModel.JointType.SLIDE;
    }

    private static <T> int[] select(String kind, List<String> patterns, List<T> parts, Function<T, String> name) {
        return selectAmong(kind, patterns, parts.stream().map(name).toList(), index -> true);
    }

    private static int[] selectAmong(String kind, List<String> patterns, List<String> names, IntPredicate eligible) {
        List<Integer> candidates =
                IntStream.range(0, names.size()).filter(eligible).boxed().toList();
        if (patterns.isEmpty()) throw new BadInputException("it selects no " + kind + ": give names, or '*' for all");
        var found = new LinkedHashSet<Integer>();
        for (String pattern : patterns) {
            String regex = Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
            List<Integer> matching =
                    candidates.stream().filter(i -> names.get(i).matches(regex)).toList();
            if (matching.isEmpty()) {
                List<String> known = candidates.stream()
                        .map(names::get)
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
