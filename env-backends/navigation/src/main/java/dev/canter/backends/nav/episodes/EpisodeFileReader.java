package dev.canter.backends.nav.episodes;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.canter.backends.nav.scenes.Goals;
import dev.canter.common.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads one of Habitat's episode files. The files can be large, so it streams them, and keeps only what is needed to
 * play the episodes.
 */
final class EpisodeFileReader {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final List<String> READ = List.of(
            "episode_id",
            "scene_id",
            "start_position",
            "start_rotation",
            "object_category",
            "additional_obj_config_paths");
    private static final List<String> SKIPPED =
            List.of("info", "shortest_paths", "start_room", "scene_dataset_config", "_shortest_path_cache");
    private static final List<String> KNOWN =
            Stream.of(READ, SKIPPED, List.of("goals")).flatMap(List::stream).toList();

    /** A generous estimate of the heap that one episode takes. */
    private static final int EPISODE_BYTES = 300;

    private final Path file;
    private final boolean objectNav;
    private final BoundedInputStream in;
    private final JsonParser parser;
    private final Map<String, List<StoredEpisode>> bySceneId = new LinkedHashMap<>();
    /** The file's {@code goals_by_category}. */
    private final Map<String, Goals> goalTable = new HashMap<>();
    /** Under the same keys, the goals of the first episode of each scene and category. */
    private final Map<String, Goals> provisional = new HashMap<>();

    private final Map<String, Integer> categories = new HashMap<>();
    private String contentPattern = "{data_path}/content/{scene}.json.gz";
    /** How many more episodes or goals fit the heap. */
    private long capacity;

    private int count;

    /**
     * What a file holds.
     *
     * @param episodes by scene id, as the file spells it
     * @param contentPattern the path of the per-scene files, with placeholders
     */
    record Contents(
            Map<String, List<StoredEpisode>> episodes, Map<String, Integer> categories, String contentPattern) {}

    private EpisodeFileReader(Path file, NavTask task, BoundedInputStream in, JsonParser parser) {
        this.file = file;
        objectNav = task == NavTask.OBJECTNAV;
        this.in = in;
        this.parser = parser;
    }

    /** {@code alreadyRead} is the number of episodes from other files that are in memory. */
    static Contents read(Path file, NavTask task, long alreadyRead) {
        try (var in = new BoundedInputStream(file);
                JsonParser parser = MAPPER.createParser(in)) {
            var reader = new EpisodeFileReader(file, task, in, parser);
            reader.capacity = Runtime.getRuntime().maxMemory() / EPISODE_BYTES - alreadyRead;
            return reader.readAll();
        } catch (BadInputException e) {
            throw new BadInputException(file + " cannot be used: " + e.getMessage(), e);
        } catch (IOException e) {
            String reason = e instanceof JsonProcessingException json ? describe(json) : e.toString();
            throw new BadInputException(
                    file + " is cut short, damaged or unreadable ("
                            + reason.lines().findFirst().orElse("") + "); fetch or generate it again",
                    e);
        }
    }

    private static String describe(JsonProcessingException e) {
        var location = e.getLocation();
        String where =
                location == null ? "" : "line " + location.getLineNr() + ", column " + location.getColumnNr() + ": ";
        return where + e.getOriginalMessage();
    }

    private Contents readAll() throws IOException {
        boolean hasEpisodes = false;
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            throw new BadInputException("it must be a JSON object with a list of episodes");
        }
        for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.VALUE_NULL) continue;
            switch (field) {
                case "episodes" -> {
                    hasEpisodes = true;
                    expect(JsonToken.START_ARRAY, "episodes must be a list");
                    while (parser.nextToken() != JsonToken.END_ARRAY) readEpisode();
                }
                case "goals_by_category" -> readGoalTable();
                case "category_to_task_category_id" ->
                    readValue().forEachEntry((name, id) -> categories.put(name, id.asInt(-1)));
                case "content_scenes_path" -> contentPattern = readValue().asText();
                default -> parser.skipChildren();
            }
        }
        // The checksum of a gzip file is verified only when it is read to its end.
        if (parser.nextToken() != null) {
            throw new BadInputException("more follows its JSON object; keep one object in a file");
        }
        if (!hasEpisodes) throw new BadInputException("it has no field episodes; check that it is an episode file");
        if (objectNav) bySceneId.forEach((scene, list) -> list.replaceAll(episode -> withGoals(scene, episode)));
        return new Contents(bySceneId, categories, contentPattern);
    }

    private void readGoalTable() throws IOException {
        expect(JsonToken.START_OBJECT, "goals_by_category must be an object");
        for (String tableKey = parser.nextFieldName(); tableKey != null; tableKey = parser.nextFieldName()) {
            parser.nextToken();
            try {
                goalTable.put(tableKey, readGoals());
            } catch (BadInputException e) {
                throw new BadInputException("in goals_by_category." + tableKey + ", " + e.getMessage(), e);
            }
        }
    }

    private Goals readGoals() throws IOException {
        expect(JsonToken.START_ARRAY, "goals must be a list");
        List<Goals.Goal> goals = new ArrayList<>();
        String category = "";
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonNode goal = readValue();
            if (goals.isEmpty() && objectNav) {
                category = goal.path("object_category").asText("");
            }
            goals.add(EpisodeFields.goal(goal));
            if (--capacity < 0) throw heapFull();
        }
        return new Goals(category, goals);
    }

    private void readEpisode() throws IOException {
        ObjectNode fields = MAPPER.createObjectNode();
        try {
            expect(JsonToken.START_OBJECT, "an object is expected");
            Goals goals = null;
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                parser.nextToken();
                if (field.equals("goals")) {
                    goals = readGoals();
                } else if (READ.contains(field)) {
                    fields.set(field, readValue());
                } else if (SKIPPED.contains(field)) {
                    parser.skipChildren();
                } else {
                    throw EpisodeFields.unknown("it", field, KNOWN);
                }
            }
            if (goals == null) throw new BadInputException("goals is missing");
            add(fields, goals);
        } catch (BadInputException e) {
            String which = fields.has("episode_id") ? fields.path("episode_id").asText() : "number " + count;
            throw new BadInputException("in episode " + which + ", " + e.getMessage(), e);
        }
    }

    private void add(JsonNode fields, Goals goals) {
        if (!fields.hasNonNull("episode_id")) throw new BadInputException("episode_id is missing");
        if (!fields.path("scene_id").isTextual()) throw new BadInputException("scene_id must be the path of a scene");
        if (!fields.path("additional_obj_config_paths").isEmpty()) {
            throw new BadInputException(
                    "additional_obj_config_paths is not supported; put the objects into the scene's file");
        }
        String scene = fields.path("scene_id").asText();
        float[] start = EpisodeFields.numbers(fields.path("start_position"), "start_position", 3);
        // ObjectNav episodes are known by their index in the file.
        String id =
                objectNav ? String.valueOf(count) : fields.path("episode_id").asText();
        Goals kept = objectNav ? provisionalGoals(scene, fields, goals) : goals;
        if (!objectNav && goals.all().isEmpty()) {
            throw new BadInputException("there is no goal"
                    + (fields.has("object_category") ? "; for objects, set env.task=objectnav" : ""));
        }
        float yaw = EpisodeFields.yaw(fields.path("start_rotation"));
        var episode = new StoredEpisode(file, id, start[0], start[1], start[2], yaw, kept);
        bySceneId.computeIfAbsent(scene, _ -> new ArrayList<>()).add(episode);
        count++;
        if (goals.all().isEmpty() && --capacity < 0) throw heapFull();
    }

    /**
     * The goal table may come after the episodes. Until it is read, they use the goals of their category's first one.
     */
    private Goals provisionalGoals(String scene, JsonNode fields, Goals own) {
        String category = fields.path("object_category").asText(own.category());
        if (category.isEmpty()) {
            throw new BadInputException("object_category is missing; for points, set env.task=pointnav");
        }
        // The goals of later episodes are discarded, so they no longer count against the heap.
        if (provisional.containsKey(tableKey(scene, category))) {
            capacity += Math.max(0, own.all().size() - 1);
        }
        return provisional.computeIfAbsent(tableKey(scene, category), _ -> new Goals(category, own.all()));
    }

    /** Replaces an episode's provisional goals with those of the table, if it has any for the scene and category. */
    private StoredEpisode withGoals(String scene, StoredEpisode episode) {
        String category = episode.goals().category();
        String tableKey = tableKey(scene, category);
        Goals goals = goalTable.getOrDefault(tableKey, episode.goals());
        if (goals.all().isEmpty()) {
            throw new BadInputException(
                    "episode " + episode.id() + " has no goals, and goals_by_category has none for " + tableKey);
        }
        if (!goals.category().equals(category)) {
            goals = new Goals(category, goals.all());
            goalTable.put(tableKey, goals);
        }
        return new StoredEpisode(file, episode.id(), episode.x(), episode.y(), episode.z(), episode.yaw(), goals);
    }

    /** The key of a scene and a category in {@code goals_by_category}. */
    static String tableKey(String sceneId, String category) {
        return sceneId.substring(sceneId.lastIndexOf('/') + 1) + "_" + category;
    }

    /** Reads the current value into memory, under the size limit for one value. */
    private JsonNode readValue() throws IOException {
        in.limitValue(true);
        JsonNode value = MAPPER.readTree(parser);
        in.limitValue(false);
        return value;
    }

    private void expect(JsonToken token, String problem) {
        if (!parser.hasToken(token)) throw new BadInputException(problem);
    }

    private static BadInputException heapFull() {
        return new BadInputException(
                "the heap is full of episodes; name fewer scenes in env.dataset.content_scenes, or raise -Xmx");
    }
}
