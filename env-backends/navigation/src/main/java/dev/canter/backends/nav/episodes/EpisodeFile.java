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

/** Streams one of Habitat's episode files, and keeps only what playing needs. */
final class EpisodeFile {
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

    /** What an episode takes, with room to spare. */
    private static final int EPISODE_BYTES = 300;

    private final Path file;
    private final Task task;
    private final BoundedInputStream in;
    private final JsonParser parser;
    private final Map<String, List<StoredEpisode>> bySceneId = new LinkedHashMap<>();
    private final Map<String, Goals> goalTable = new HashMap<>();
    private final Map<String, Goals> placeholders = new HashMap<>();
    private final Map<String, Integer> categories = new HashMap<>();
    private String contentPattern = "{data_path}/content/{scene}.json.gz";
    private long room;
    private int count;

    /**
     * What a file holds.
     *
     * @param episodes by scene id, as the file spells it
     * @param contentPattern where the files of single scenes are
     */
    record Contents(
            Map<String, List<StoredEpisode>> episodes, Map<String, Integer> categories, String contentPattern) {}

    private EpisodeFile(Path file, Task task, BoundedInputStream in, JsonParser parser) {
        this.file = file;
        this.task = task;
        this.in = in;
        this.parser = parser;
    }

    /** {@code before} episodes are already in memory. */
    static Contents read(Path file, Task task, long before) {
        try (var in = new BoundedInputStream(file);
                JsonParser parser = MAPPER.createParser(in)) {
            var reader = new EpisodeFile(file, task, in, parser);
            reader.room = Runtime.getRuntime().maxMemory() / EPISODE_BYTES - before;
            return reader.readAll();
        } catch (BadInputException e) {
            throw new BadInputException(file + " cannot be used: " + e.getMessage(), e);
        } catch (IOException e) {
            String why = e instanceof JsonProcessingException json ? describe(json) : e.toString();
            throw new BadInputException(
                    file + " is cut short, damaged or unreadable ("
                            + why.lines().findFirst().orElse("") + "); fetch or generate it again",
                    e);
        }
    }

    private static String describe(JsonProcessingException e) {
        var place = e.getLocation();
        String where = place == null ? "" : "line " + place.getLineNr() + ", column " + place.getColumnNr() + ": ";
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
                    value().forEachEntry((name, id) -> categories.put(name, id.asInt(-1)));
                case "content_scenes_path" -> contentPattern = value().asText();
                default -> parser.skipChildren();
            }
        }
        // Reading to the end is what checks a gzip's sum.
        if (parser.nextToken() != null) {
            throw new BadInputException("more follows its JSON object; keep one object in a file");
        }
        if (!hasEpisodes) throw new BadInputException("it has no field episodes; check that it is an episode file");
        if (task == Task.OBJECTNAV) {
            bySceneId.forEach((scene, episodes) -> episodes.replaceAll(episode -> withGoals(scene, episode)));
        }
        return new Contents(bySceneId, categories, contentPattern);
    }

    private void readGoalTable() throws IOException {
        expect(JsonToken.START_OBJECT, "goals_by_category must be an object");
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            try {
                goalTable.put(key, readGoals());
            } catch (BadInputException e) {
                throw new BadInputException("in goals_by_category." + key + ", " + e.getMessage(), e);
            }
        }
    }

    private Goals readGoals() throws IOException {
        expect(JsonToken.START_ARRAY, "goals must be a list");
        List<Goals.Goal> goals = new ArrayList<>();
        String category = "";
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonNode goal = value();
            if (goals.isEmpty() && task == Task.OBJECTNAV) {
                category = goal.path("object_category").asText("");
            }
            goals.add(Fields.goal(goal));
            if (--room < 0) throw tooMany();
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
                    fields.set(field, value());
                } else if (SKIPPED.contains(field)) {
                    parser.skipChildren();
                } else {
                    throw Fields.unknown(
                            "it",
                            field,
                            Stream.of(READ, SKIPPED, List.of("goals"))
                                    .flatMap(List::stream)
                                    .toList());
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
        float[] start = Fields.numbers(fields.path("start_position"), "start_position", 3);
        String id = task == Task.OBJECTNAV
                ? String.valueOf(count)
                : fields.path("episode_id").asText();
        Goals kept = task == Task.OBJECTNAV ? placeholder(scene, fields, goals) : goals;
        if (task == Task.POINTNAV && goals.all().isEmpty()) {
            throw new BadInputException("there is no goal"
                    + (fields.has("object_category") ? "; for objects, set env.task=objectnav" : ""));
        }
        var episode = new StoredEpisode(
                file, id, start[0], start[1], start[2], Fields.yaw(fields.path("start_rotation")), kept);
        bySceneId.computeIfAbsent(scene, _ -> new ArrayList<>()).add(episode);
        count++;
        if (goals.all().isEmpty() && --room < 0) throw tooMany();
    }

    /** The table may follow the episodes. Until then all of a category share the goals of the first. */
    private Goals placeholder(String scene, JsonNode fields, Goals own) {
        String category = fields.path("object_category").asText(own.category());
        if (category.isEmpty()) {
            throw new BadInputException("object_category is missing; for points, set env.task=pointnav");
        }
        if (placeholders.containsKey(key(scene, category))) {
            room += Math.max(0, own.all().size() - 1);
        }
        return placeholders.computeIfAbsent(key(scene, category), _ -> new Goals(category, own.all()));
    }

    private StoredEpisode withGoals(String scene, StoredEpisode episode) {
        String category = episode.goals().category();
        String key = key(scene, category);
        Goals goals = goalTable.getOrDefault(key, episode.goals());
        if (goals.all().isEmpty()) {
            throw new BadInputException(
                    "episode " + episode.id() + " has no goals, and goals_by_category has none for " + key);
        }
        if (!goals.category().equals(category)) {
            goals = new Goals(category, goals.all());
            goalTable.put(key, goals);
        }
        return episode.with(goals);
    }

    static String key(String sceneId, String category) {
        return sceneId.substring(sceneId.lastIndexOf('/') + 1) + "_" + category;
    }

    private JsonNode value() throws IOException {
        in.holding(true);
        JsonNode value = MAPPER.readTree(parser);
        in.holding(false);
        return value;
    }

    private void expect(JsonToken token, String problem) {
        if (!parser.hasToken(token)) throw new BadInputException(problem);
    }

    private static BadInputException tooMany() {
        return new BadInputException(
                "the heap is full of episodes; name fewer scenes in env.dataset.content_scenes, or raise -Xmx");
    }
}
