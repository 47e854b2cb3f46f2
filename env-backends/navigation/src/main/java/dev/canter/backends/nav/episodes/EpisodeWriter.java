package dev.canter.backends.nav.episodes;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.backends.nav.floor.FloorPoint;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.EpisodeSampler;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.NavScene;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Samples episodes, and writes them as JSON in Habitat's format. */
public final class EpisodeWriter {
    private static final double GOAL_RADIUS = 0.2;
    private static final ObjectMapper MAPPER = new ObjectMapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private final JsonGenerator json;
    private final Map<String, Goals> goalTable = new TreeMap<>();
    private final ActiveEpisode episode = new ActiveEpisode();
    private final EpisodeSampler sampler = new EpisodeSampler();
    private final List<String> categories;
    private double totalDistance;
    private long count;

    /** Writes ObjectNav episodes for the categories, or PointNav episodes if there are none. */
    public EpisodeWriter(OutputStream out, List<String> categories) throws IOException {
        this.categories = categories;
        json = MAPPER.createGenerator(out);
        json.writeStartObject();
        json.writeArrayFieldStart("episodes");
    }

    /** Adds episodes in a scene, which the file calls {@code sceneId}. */
    public void add(NavScene scene, String sceneId, int episodes, long seed) throws IOException {
        for (int id = 0; id < episodes; id++) {
            sampler.seed(seed, count++);
            if (categories.isEmpty()) {
                sampler.samplePointNav(scene, episode);
            } else {
                sampler.sampleObjectNav(scene, categories, DistanceTo.VIEW_POINTS, episode);
            }
            writeEpisode(sceneId, id);
        }
    }

    /** Ends the file, and returns the mean geodesic distance of its episodes. */
    public double finish() throws IOException {
        json.writeEndArray();
        if (!categories.isEmpty()) {
            ObjectNode ids = MAPPER.createObjectNode();
            for (int id = 0; id < categories.size(); id++) ids.put(categories.get(id), id);
            json.writeObjectField("category_to_task_category_id", ids);
            json.writeObjectField("category_to_scene_annotation_category_id", ids);
            json.writeObjectFieldStart("goals_by_category");
            for (var entry : goalTable.entrySet()) json.writeObjectField(entry.getKey(), toJson(entry.getValue()));
            json.writeEndObject();
        }
        json.writeEndObject();
        json.flush();
        return totalDistance / count;
    }

    private void writeEpisode(String sceneId, int id) throws IOException {
        FloorPoint start = episode.start();
        double distance = episode.startDistance();
        totalDistance += distance;
        ObjectNode node =
                MAPPER.createObjectNode().put("episode_id", String.valueOf(id)).put("scene_id", sceneId);
        putFloats(node, "start_position", start.x(), start.y(), start.z());
        putRotation(node, "start_rotation", episode.startYaw());
        node.putObject("info").put("geodesic_distance", (float) distance);
        ArrayNode points = node.putArray("goals");
        Goals objects = episode.goals().orElse(null);
        if (objects == null) {
            ObjectNode point = points.addObject();
            putFloats(point, "position", episode.goalX(), episode.goalY(), episode.goalZ());
            point.put("radius", GOAL_RADIUS);
        } else {
            node.put("object_category", objects.category());
            goalTable.put(EpisodeFileReader.tableKey(sceneId, objects.category()), objects);
        }
        json.writeTree(node);
    }

    private static ArrayNode toJson(Goals objects) {
        ArrayNode list = MAPPER.createArrayNode();
        for (Goals.Goal goal : objects.all()) {
            ObjectNode node = list.addObject();
            putFloats(node, "position", goal.x(), goal.y(), goal.z());
            node.put("object_id", objects.category() + "_" + goal.objectNameId());
            ArrayNode views = node.put("object_category", objects.category()).putArray("view_points");
            float[] xyz = goal.viewPoints();
            for (int at = 0; at < xyz.length; at += 3) {
                ObjectNode view = views.addObject();
                ObjectNode state = view.putObject("agent_state");
                putFloats(state, "position", xyz[at], xyz[at + 1], xyz[at + 2]);
                putRotation(state, "rotation", StrictMath.atan2(xyz[at] - goal.x(), xyz[at + 2] - goal.z()));
                view.putNull("iou");
            }
        }
        return list;
    }

    /** Adds a turn about the vertical as a quaternion [x, y, z, w]. */
    private static void putRotation(ObjectNode node, String field, double yaw) {
        putFloats(node, field, 0, StrictMath.sin(yaw / 2), 0, StrictMath.cos(yaw / 2));
    }

    private static void putFloats(ObjectNode node, String field, double... values) {
        ArrayNode array = node.putArray(field);
        for (double value : values) array.add((float) value);
    }
}
