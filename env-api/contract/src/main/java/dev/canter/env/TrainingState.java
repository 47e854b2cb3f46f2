package dev.canter.env;

import dev.canter.common.BadInputException;
import dev.canter.common.validation.Problems;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a {@link VectorEnv}. Each row's bytes stand alone, so the rows of several shards can be joined and
 * split differently, as long as each keeps its global number.
 *
 * @param rows one entry for each row, or none if the environment cannot save its state
 */
public record TrainingState(long stepCounter, List<byte[]> rows) {
    private static final String VERSION = "version";
    private static final String STEP_COUNTER = "step_counter";
    private static final String ROWS = "rows";

    public TrainingState {
        Problems.check(stepCounter >= 0, "the saved step counter of an environment", stepCounter, "at least 0");
        rows = List.copyOf(rows);
    }

    /** As JSON values: version 1 has the step counter alone, and version 2 adds the rows, each in Base64. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put(VERSION, rows.isEmpty() ? 1 : 2);
        map.put(STEP_COUNTER, stepCounter);
        if (!rows.isEmpty()) {
            map.put(ROWS, rows.stream().map(Base64.getEncoder()::encodeToString).toList());
        }
        return Collections.unmodifiableMap(map);
    }

    /**
     * Reads either version of {@link #toMap}.
     *
     * @throws BadInputException unless it has exactly the keys of its version, and whole numbers
     */
    public static TrainingState fromMap(Map<String, ?> map) {
        long version = integer(map, VERSION);
        if (version != 1 && version != 2) throw refusal("has version " + version + ", but only 1 and 2 can be read");
        List<String> keys = version == 1 ? List.of(VERSION, STEP_COUNTER) : List.of(VERSION, STEP_COUNTER, ROWS);
        if (!Set.copyOf(keys).equals(new HashSet<>(map.keySet()))) {
            throw refusal("has the keys " + map.keySet() + ", but version " + version + " has exactly " + keys);
        }
        return new TrainingState(integer(map, STEP_COUNTER), version == 1 ? List.of() : decode(map.get(ROWS)));
    }

    private static long integer(Map<String, ?> map, String key) {
        Object value = map.get(key);
        if (value instanceof Integer || value instanceof Long) return ((Number) value).longValue();
        throw refusal("has " + key + " = " + value + ", but that must be an integer");
    }

    private static List<byte[]> decode(@Nullable Object rows) {
        if (rows instanceof List<?> list && !list.isEmpty() && list.stream().allMatch(String.class::isInstance)) {
            try {
                return list.stream()
                        .map(row -> Base64.getDecoder().decode((String) row))
                        .toList();
            } catch (IllegalArgumentException e) {
                throw refusal("has a row that is not Base64: " + e.getMessage());
            }
        }
        throw refusal("must have a list of strings as its rows");
    }

    private static BadInputException refusal(String problem) {
        return new BadInputException("the training state " + problem);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrainingState that
                && stepCounter == that.stepCounter
                && Arrays.deepEquals(rows.toArray(), that.rows.toArray());
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(stepCounter) + Arrays.deepHashCode(rows.toArray());
    }
}
