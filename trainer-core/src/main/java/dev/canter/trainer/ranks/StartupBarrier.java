package dev.canter.trainer.ranks;

import dev.canter.common.BadInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Steps of start-up that all ranks pass or none does, so that bad input is reported once, by rank 0. */
public final class StartupBarrier {
    /** Thrown on a follower when the input of any rank was refused. Rank 0 throws the reasons. */
    public static final class Refusal extends RuntimeException {
        private Refusal(String message) {
            super(message);
        }
    }

    private StartupBarrier() {}

    /** Runs a step that may throw {@link BadInputException}, and throws on all ranks if it did so on any. */
    public static <T> T pass(RankConnection ranks, Supplier<T> step) {
        T result;
        try {
            result = step.get();
        } catch (BadInputException e) {
            if (ranks.size() > 1) refuseIfAny(ranks, e.problems());
            throw e;
        }
        pass(ranks);
        return result;
    }

    /** Passes a barrier at which only other ranks have a step to run. */
    public static void pass(RankConnection ranks) {
        refuseIfAny(ranks, List.of());
    }

    /** Refuses the start, naming the key, if a rank has another value than rank 0. */
    public static void requireSame(RankConnection ranks, Map<String, String> values) {
        List<String> problems = new ArrayList<>();
        if (ranks.isLeader()) {
            ranks.broadcast(values);
        } else {
            Map<?, ?> leaders = ranks.receive(Map.class);
            new TreeMap<>(values).forEach((key, value) -> {
                if (!leaders.containsKey(key) || value.equals(leaders.get(key))) return;
                problems.add(key + " = " + value + ", but rank 0 has " + leaders.get(key)
                        + "; start all ranks with the same settings, files and version");
            });
        }
        refuseIfAny(ranks, problems);
    }

    private static void refuseIfAny(RankConnection ranks, List<String> own) {
        List<String> problems;
        if (ranks.isLeader()) {
            problems = withFollowers(own, ranks.gather(String[].class));
            ranks.broadcast(problems);
        } else {
            ranks.send(own);
            problems = List.of(ranks.receive(String[].class));
        }
        if (problems.isEmpty()) return;
        ranks.markStartRefused();
        throw ranks.isLeader() ? new BadInputException(problems) : new Refusal(String.join("\n", problems));
    }

    /** Lists each problem once, with the first rank that has it. */
    private static List<String> withFollowers(List<String> leaders, List<String[]> followers) {
        Set<String> seen = new HashSet<>(leaders);
        List<String> all = new ArrayList<>(leaders);
        for (int i = 0; i < followers.size(); i++) {
            for (String problem : followers.get(i)) {
                if (seen.add(problem)) all.add("on rank " + (i + 1) + ", " + problem);
            }
        }
        return all;
    }
}
