package dev.canter.backends.nav.episodes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.common.BadInputException;
import dev.canter.common.internal.Suggestions;
import java.util.List;

/** Converts and checks the values of an episode file, for {@link EpisodeFileReader}. */
final class EpisodeFields {
    private static final List<String> GOAL_FIELDS = List.of(
            "position",
            "radius",
            "object_id",
            "object_name",
            "object_name_id",
            "object_category",
            "room_id",
            "room_name",
            "view_points");

    private EpisodeFields() {}

    static float[] numbers(JsonNode values, String name, int count) {
        float[] numbers = new float[count];
        boolean valid = values.isArray() && values.size() == count;
        for (int i = 0; i < count && valid; i++) {
            numbers[i] = values.get(i).floatValue();
            valid = values.get(i).isNumber() && Float.isFinite(numbers[i]);
        }
        if (!valid) throw new BadInputException(name + " must be " + count + " finite numbers");
        return numbers;
    }

    /** The rotation about the vertical axis of a quaternion [x, y, z, w]. */
    static float yaw(JsonNode rotation) {
        float[] q = numbers(rotation, "start_rotation", 4);
        double sin = 2.0 * q[0] * q[2] + 2.0 * q[3] * q[1];
        double cos = 1.0 * q[3] * q[3] + 1.0 * q[2] * q[2] - 1.0 * q[0] * q[0] - 1.0 * q[1] * q[1];
        if (sin == 0 && cos == 0) {
            throw new BadInputException("start_rotation must be a quaternion [x, y, z, w] of length 1");
        }
        return (float) StrictMath.atan2(sin, cos);
    }

    static Goals.Goal goal(JsonNode goal) {
        goal.fieldNames().forEachRemaining(name -> {
            if (!GOAL_FIELDS.contains(name)) throw unknown("a goal", name, GOAL_FIELDS);
        });
        float[] position = numbers(goal.path("position"), "a goal's position", 3);
        JsonNode views = goal.path("view_points");
        float[] points = views.isEmpty() ? Goals.Goal.NO_VIEW_POINTS : new float[3 * views.size()];
        for (int i = 0; i < views.size(); i++) {
            JsonNode viewPoint = views.path(i).path("agent_state").path("position");
            System.arraycopy(numbers(viewPoint, "a view point's agent_state.position", 3), 0, points, 3 * i, 3);
        }
        int objectNameId = goal.path("object_name_id").asInt(-1);
        return new Goals.Goal(position[0], position[1], position[2], points, objectNameId);
    }

    static BadInputException unknown(String owner, String name, List<String> known) {
        return new BadInputException(owner + " has the unknown field " + name + "."
                + Suggestions.didYouMean(name, known) + " Data of your own goes in an episode's info");
    }
}
