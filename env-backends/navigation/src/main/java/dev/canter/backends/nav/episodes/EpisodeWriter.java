package dev.canter.backends.nav.episodes;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.canter.backends.nav.scenes.ActiveEpisode;
import dev.canter.backends.nav.scenes.DistanceTo;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.backends.nav.scenes.Scene;
import dev.canter.backends.nav.scenes.TripDrawer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Draws episodes, and writes them as Habitat stores them. */
public final class EpisodeWriter {
    private static final double GOAL_RADIUS = 0.2;

    private final JsonGenerator json;
    private final Map<String, Goals> goalTable = new TreeMap<>();
    private final ActiveEpisode trip = new ActiveEpisode();
    private final TripDrawer drawer = new TripDrawer();
    private final List<String> categories;
    private double walked;
    private long count;

    /** With no categories, goals are points. */
    public EpisodeWriter(OutputStream out, List<String> categories) throws IOException {
        this.categories = categories;
        json = new JsonFactory().createGenerator(out);
        json.writeStartObject();
        json.writeArrayFieldStart("episodes");
    }

    /** Adds episodes in a scene, which the file calls {@code sceneId}. */
    public void add(Scene scene, String sceneId, int episodes, long seed) throws IOException {
        for (int id = 0; id < episodes; id++) {
            drawer.seed(seed, count++);
            if (categories.isEmpty()) {
                drawer.toPoint(scene, trip);
            } else {
                drawer.toObject(scene, categories, DistanceTo.VIEW_POINTS, trip);
            }
            write(sceneId, id);
        }
    }

    /** Ends the file, and returns the mean length of the shortest walks. */
    public double finish() throws IOException {
        json.writeEndArray();
        if (!categories.isEmpty()) {
            for (String table : List.of("category_to_task_category_id", "category_to_scene_annotation_category_id")) {
                json.writeObjectFieldStart(table);
                for (int id = 0; id < categories.size(); id++) json.writeNumberField(categories.get(id), id);
                json.writeEndObject();
            }
            json.writeObjectFieldStart("goals_by_category");
            for (Map.Entry<String, Goals> entry : goalTable.entrySet()) write(entry.getKey(), entry.getValue());
            json.writeEndObject();
        }
        json.writeEndObject();
        json.flush();
        return walked / count;
    }

    private void write(String sceneId, int id) throws IOException {
        json.writeStartObject();
        json.writeStringField("episode_id", String.valueOf(id));
        json.writeStringField("scene_id", sceneId);
        numbers(
                "start_position",
                trip.start().x(),
                trip.start().y(),
                trip.start().z());
        rotation("start_rotation", trip.yaw());
        double distance = trip.distanceFrom(trip.start());
        walked += distance;
        json.writeObjectFieldStart("info");
        json.writeNumberField("geodesic_distance", (float) distance);
        json.writeEndObject();
        json.writeArrayFieldStart("goals");
        if (trip.goals().isEmpty()) {
            json.writeStartObject();
            numbers("position", trip.goalX(), trip.goalY(), trip.goalZ());
            json.writeNumberField("radius", GOAL_RADIUS);
            json.writeEndObject();
        }
        json.writeEndArray();
        if (trip.goals().isPresent()) {
            Goals goals = trip.goals().get();
            json.writeStringField("object_category", goals.category());
            goalTable.put(EpisodeFile.key(sceneId, goals.category()), goals);
        }
        json.writeEndObject();
    }

    private void write(String key, Goals goals) throws IOException {
        json.writeArrayFieldStart(key);
        for (Goals.Goal goal : goals.all()) {
            json.writeStartObject();
            numbers("position", goal.x(), goal.y(), goal.z());
            json.writeStringField("object_id", goals.category() + "_" + goal.objectNameId());
            json.writeStringField("object_category", goals.category());
            json.writeArrayFieldStart("view_points");
            float[] points = goal.viewPoints();
            for (int at = 0; at < points.length; at += 3) {
                json.writeStartObject();
                json.writeObjectFieldStart("agent_state");
                numbers("position", points[at], points[at + 1], points[at + 2]);
                rotation("rotation", StrictMath.atan2(points[at] - goal.x(), points[at + 2] - goal.z()));
                json.writeEndObject();
                json.writeNullField("iou");
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void rotation(String field, double yaw) throws IOException {
        numbers(field, 0, StrictMath.sin(yaw / 2), 0, StrictMath.cos(yaw / 2));
    }

    private void numbers(String field, double... values) throws IOException {
        json.writeArrayFieldStart(field);
        for (double value : values) json.writeNumber((float) value);
        json.writeEndArray();
    }
}
