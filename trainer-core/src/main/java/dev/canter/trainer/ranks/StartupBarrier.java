package dev.canter.trainer.ranks;

import dev.canter.common.BadInputException;
import dev.canter.common.internal.Problems;
import dev.canter.policy.checkpoint.Checkpoint;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Steps of starting that all ranks pass or none does, so that bad input is told once, by the leader. */
public final class StartupBarrier {
    /** On a follower: the input of a rank was refused, and the leader says why. */
    public static final class Refusal extends RuntimeException {
        private Refusal(String message) {
            super(message);
        }
    }

    private static final String APART = "\0";

    private StartupBarrier() {}

    /** Runs a step that may throw {@link BadInputException}, and fails on all ranks if it did so on any. */
    public static <T> T on(RankConnection team, Supplier<T> step) {
        if (team.size() == 1) return step.get();
        List<T> result = new ArrayList<>();
        List<String> own = List.of();
        try {
            result.add(step.get());
        } catch (BadInputException e) {
            own = e.problems();
        }
        List<byte[]> all = team.gather(encode(own));
        Map<String, Integer> firstRanks = new LinkedHashMap<>();
        for (int rank = 0; rank < all.size(); rank++) {
            for (String problem : decode(all.get(rank))) firstRanks.putIfAbsent(problem, rank);
        }
        List<String> problems = new ArrayList<>();
        firstRanks.forEach((problem, rank) -> problems.add(rank == 0 ? problem : "on rank " + rank + ", " + problem));
        List<String> verdict = decode(team.broadcast(encode(problems)));
        if (verdict.isEmpty()) return result.getFirst();
        team.dissolve();
        throw team.leads() ? new BadInputException(verdict) : new Refusal(String.join("\n", verdict));
    }

    /** Refuses, by key, a rank whose values are not the leader's. */
    public static void requireSame(RankConnection team, Map<String, String> values) {
        if (team.size() == 1) return;
        Map<String, String> leaders = team.share(() -> {
                    var message = new Checkpoint();
                    values.forEach(message::put);
                    return message;
                })
                .metadata();
        var _ = on(team, () -> {
            var problems = new Problems();
            var keys = new TreeSet<>(leaders.keySet());
            keys.retainAll(values.keySet());
            for (String key : keys) {
                if (Objects.equals(values.get(key), leaders.get(key))) continue;
                problems.add(key + " = " + values.get(key) + ", but rank 0 has " + leaders.get(key)
                        + "; start all ranks with the same settings, files and version");
            }
            problems.throwIfAny();
            return values;
        });
    }

    private static byte[] encode(List<String> problems) {
        return String.join(APART, problems).getBytes(StandardCharsets.UTF_8);
    }

    private static List<String> decode(byte[] bytes) {
        return bytes.length == 0 ? List.of() : List.of(new String(bytes, StandardCharsets.UTF_8).split(APART, -1));
    }
}
